#include "mazebench/bench/plan/instance.hpp"

#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/grid/endpoints.hpp"

namespace mazebench::bench {
namespace {

// A corner that was wall gets the least cost.
void put_ends_in_corners(Maze& maze) {
  Grid& grid = maze.grid;
  const Grid before = maze.costs.empty() ? Grid() : grid;
  maze.starts = {{1, 1}};
  maze.goals = {{grid.width() - 2, grid.height() - 2}};
  for (const Point corner : {maze.starts[0], maze.goals[0]}) grid.set_open(corner);
  if (maze.costs.empty()) return;
  maze.costs = CellCosts(grid, [&](int y, std::span<double> row) {
    for (int x = 0; x < grid.width(); ++x)
      row[x] = before.is_open({x, y}) ? maze.costs.at({x, y}) : maze.costs.least();
  });
}

}  // namespace

LoadedInstance load_instance(const Instance& instance, const Sweep& sweep, const Catalog& catalog) {
  if (!instance.seed) {
    Maze maze = read_maze(instance.file, sweep.reading);
    if (!instance.name.ends_with(terrain_hash(maze.grid, maze.costs)))
      throw std::runtime_error(instance.file + ": the file changed during the run");
    return {std::move(maze.grid), instance.queries, maze.costs, instance.goals};
  }
  LoadedInstance loaded;
  loaded.queries.reserve(instance.query_count);
  for (std::size_t i = 0; i < instance.query_count; ++i)
    loaded.queries.push_back({static_cast<std::int64_t>(i)});
  try {
    Maze maze =
        generate(instance.family, instance.size.x, instance.size.y, *instance.seed, catalog.generators);
    if (sweep.corners) put_ends_in_corners(maze);
    loaded.grid = std::move(maze.grid);
    loaded.costs = maze.costs;
    if (maze.starts.empty()) fail("the maze has no open cell");
    const Query usual =
        sweep.farthest ? farthest_ends(loaded.grid, sweep.moves) : Query{maze.starts[0], maze.goals[0]};
    const std::vector<Query> ends =
        sweep.random_queries == 0
            ? std::vector{usual}
            : random_queries(loaded.grid, maze.starts[0], sweep.random_queries, *instance.seed);
    if (sweep.ends.random_goals > 0)
      loaded.goals =
          wanted_goals(loaded.grid, ends[0].start, {.random_goals = sweep.ends.random_goals}, *instance.seed);
    for (std::size_t i = 0; i < ends.size(); ++i) loaded.queries[i].ends = ends[i];
  } catch (const InputError& error) {
    // What only the seed decides cannot be refused in advance, and must not end the sweep.
    for (PlannedQuery& query : loaded.queries) query.fault = error.what();
  }
  return loaded;
}

}  // namespace mazebench::bench
