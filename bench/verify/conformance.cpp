#include "mazebench/bench/verify/conformance.hpp"

#include <algorithm>
#include <cmath>

#include "mazebench/generators/generator.hpp"
#include "mazebench/grid/task_traits.hpp"

namespace mazebench::bench {
namespace {

Grid scattered(int width, int height, double walls, Random& random) {
  Grid grid(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) grid.set_open({x, y}, !random.chance(walls));
  }
  return grid;
}

// Without some of its border, and with a few cells closed, so that ends can lie in cut corridors.
Grid damaged(const Grid& maze, Random& random) {
  const Point cut{random.below(2), random.below(2)};
  Grid grid(maze.width() - cut.x - 1, maze.height() - cut.y - 1);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x)
      grid.set_open({x, y}, maze.is_open(Point{x, y} + cut) && !random.chance(0.01));
  }
  return grid;
}

constexpr auto cost_kinds = std::to_array<double (*)(Random&)>({
    [](Random& random) { return 1.0 + random.below(9); },
    [](Random& random) { return std::ldexp(1 + random.below(1000) / 1000.0, random.below(40) - 20); },
    [](Random& random) { return random.chance(0.5) ? 1.0 : 255.0; },
    [](Random& random) { return CellCosts::most_whole - random.below(2); },
    [](Random& random) { return 0.1 * (1 + random.below(30)); },
    [](Random& random) { return 1.0 + random.below(65'535); },
    [](Random&) { return 3.0; },
});

}  // namespace

Exercise make_exercise(Grid grid, int random_queries, Random& random) {
  Path open;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      if (grid.is_open({x, y})) open.push_back({x, y});
    }
  }
  Exercise exercise{std::move(grid), {}};
  if (open.empty()) return exercise;
  const auto any = [&] { return open[random.below(open.size())]; };
  exercise.queries.push_back({open.front(), open.back()});
  for (int i = 0; i < random_queries; ++i) exercise.queries.push_back({any(), any()});
  const Point same = any();
  exercise.queries.push_back({same, same});
  exercise.queries.push_back({open.back(), open.front()});
  return exercise;
}

std::vector<Exercise> conformance_exercises(std::uint64_t seed) {
  Random random(seed);
  std::vector<Exercise> exercises;
  const auto add = [&](Grid grid, int queries) {
    exercises.push_back(make_exercise(std::move(grid), queries, random));
  };
  for (const int width : {1, 2, 3, 4, 7, 8, 9, 63, 64, 65, 129}) {
    for (const int height : {1, 2, 3, 4, 8, 9, 64, 65}) {
      const double walls = 0.1 * random.below(6);
      add(scattered(width, height, walls, random), 8);
    }
  }
  for (const GeneratorInfo& generator : builtin_generators()) {
    for (const char* variant : {"", ":braid=0.4", ":corridor=3"}) {
      if (*variant != 0 && !generator.joins_rooms) continue;
      const Point size{9 + random.below(130), 9 + random.below(60)};
      const Grid maze = generate(generator.name + variant, size.x, size.y, random.next()).grid;
      // Enough queries to use up a counter of one byte.
      add(*variant == 0 ? maze : damaged(maze, random), generator.name == "prim" ? 300 : 12);
    }
  }
  add(generate("kruskal:solvable=false", 33, 21, seed).grid, 4);
  add(generate("spiral", 421, 331, seed).grid, 1);
  std::erase_if(exercises, [](const Exercise& exercise) { return exercise.queries.empty(); });
  std::stable_sort(exercises.begin(), exercises.end(),
                   [](auto& a, auto& b) { return a.grid.cells() < b.grid.cells(); });
  return exercises;
}

std::vector<Exercise> conformance_exercises(std::uint64_t seed, TaskKind task, bool with_costs) {
  Random random(~seed);
  std::vector<Exercise> all = conformance_exercises(seed);
  std::vector<Exercise> exercises;
  for (std::size_t place = 1 - all.size() % 2; place < all.size(); place += 2) {
    Exercise& exercise = exercises.emplace_back(std::move(all[place]));
    const std::size_t kind =
        (all.size() - place) / 2 % (cost_kinds.size() + (task == TaskKind::path ? 0 : 2));
    std::vector<double> costs(with_costs && kind < cost_kinds.size() ? exercise.grid.cells() : 0);
    for (double& cost : costs) cost = cost_kinds[kind](random);
    if (!costs.empty()) exercise.costs = {exercise.grid, costs};
    exercise.step_cost = random.chance(0.5) ? StepCostRule::enter : StepCostRule::mean;
    exercise.task = task;
    if (!has_several_goals(task)) continue;
    const int wanted = 1 + random.below(random.chance(0.2) ? 40 : 4);
    for (const Query query : make_exercise(exercise.grid, wanted, random).queries)
      exercise.goals.push_back(query.goal);
    exercise.goals.resize(wanted);
  }
  return exercises;
}

std::pair<std::string, Exercise> stress_exercise(int side, TaskKind task, bool with_costs, Random& random) {
  constexpr std::array families{"open", "cave", "random", "rooms", "kruskal:braid=0.5", "prim"};
  constexpr int repeats = 4;
  const std::string spec =
      std::string(families[random.below(families.size())]) + (with_costs ? ":terrain=noise" : "");
  const Maze maze = generate(spec, side + random.below(8), side + random.below(8), random.next());
  Exercise exercise = make_exercise(maze.grid, 2, random);
  const std::vector<Query> some = std::exchange(exercise.queries, {});
  for (const Query query : {Query{maze.starts[0], maze.goals[0]}, some[1]})
    exercise.queries.insert(exercise.queries.end(), repeats, query);
  exercise.costs = maze.costs;
  exercise.task = task;
  if (has_several_goals(task)) exercise.goals = {maze.goals[0], some[2].goal};
  return {spec, std::move(exercise)};
}

}  // namespace mazebench::bench
