#include "mazebench/bench/plan/instance.hpp"

#include "mazebench/bench/verify/structure.hpp"
#include "mazebench/grid/endpoints.hpp"
#include "mazebench/grid/grid_file.hpp"
#include "mazebench/grid/regions.hpp"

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

// With the ends that a built-in generator would give it, if it has none of its own.
Maze read_stored_maze(const Instance& instance) {
  Maze maze = read_maze(instance.file);
  if (Point{maze.grid.width(), maze.grid.height()} != instance.size)
    throw std::runtime_error(instance.file + ": the grid has another size than its name says");
  if (maze.grid.open_cells() == 0 || (!maze.starts.empty() && !maze.goals.empty())) return maze;
  const Query largest = find_regions(maze.grid, Moves::four).largest.value();
  maze.starts.push_back(largest.start);
  maze.goals.push_back(largest.goal);
  return maze;
}

std::vector<Query> generated_queries(const Maze& maze, const Instance& instance, const Sweep& sweep) {
  if (maze.starts.empty()) fail("the maze has no open cell");
  if (sweep.random_queries > 0)
    return random_queries(maze.grid, maze.starts[0], sweep.random_queries, instance.seed.value());
  if (sweep.farthest) return {farthest_ends(maze.grid, sweep.moves)};
  std::vector<Query> own = sweep.corners ? std::vector<Query>{} : queries_of(instance.file);
  if (own.empty()) own.push_back({maze.starts[0], maze.goals[0]});
  return own;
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
  Maze maze = instance.file.empty() ? Maze{} : read_stored_maze(instance);
  try {
    if (instance.file.empty())
      maze = generate(instance.family, instance.size.x, instance.size.y, *instance.seed, catalog.generators);
    if (sweep.corners) put_ends_in_corners(maze);
    const std::vector<Query> queries = generated_queries(maze, instance, sweep);
    if (sweep.ends.random_goals > 0)
      loaded.goals = wanted_goals(maze.grid, queries[0].start, {.random_goals = sweep.ends.random_goals},
                                  *instance.seed);
    loaded.queries = planned_queries(queries);
  } catch (const InputError& error) {
    // What only the seed decides cannot be refused in advance, and must not end the sweep.
    for (std::size_t i = 0; i < instance.query_count; ++i)
      loaded.queries.push_back({.number = static_cast<std::int64_t>(i), .fault = error.what()});
  }
  loaded.grid = std::move(maze.grid);
  loaded.costs = maze.costs;
  return loaded;
}

std::vector<PlannedQuery> planned_queries(const std::vector<Query>& queries) {
  std::vector<PlannedQuery> planned;
  planned.reserve(queries.size());
  for (const Query query : queries) planned.push_back({std::ssize(planned), query});
  return planned;
}

}  // namespace mazebench::bench
