// The skeleton on the mazes that it is for: thin or stretched, with a few flaws and loops, under all moves.
#include "mazebench/algorithms/parallel/engine/contraction.hpp"

#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/generators/generator.hpp"
#include "solver_checks.hpp"

namespace mazebench {
namespace {

constexpr std::array all_moves{Moves::four, Moves::eight, Moves::octile};

// Each row and column is written from 1 to `most` times; with `rarely`, most of them once.
Grid stretched(const Grid& thin, int most, bool rarely, Random& random) {
  const auto sources = [&](int count) {
    std::vector<int> lines;
    for (int line = 0; line < count; ++line)
      lines.insert(lines.end(), rarely && !random.chance(0.05) ? 1 : 1 + random.below(most), line);
    return lines;
  };
  const std::vector<int> xs = sources(thin.width());
  const std::vector<int> ys = sources(thin.height());
  Grid grid(static_cast<int>(xs.size()), static_cast<int>(ys.size()));
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) grid.set_open({x, y}, thin.is_open({xs[x], ys[y]}));
  }
  return grid;
}

Grid with_flips(Grid grid, int flips, Random& random) {
  for (int i = 0; i < flips; ++i) {
    const int x = random.below(grid.width());
    const Point cell{x, random.below(grid.height())};
    grid.set_open(cell, !grid.is_open(cell));
  }
  return grid;
}

// Sides around the word boundaries, of the cells and of the rooms.
Grid some_maze(Random& random) {
  constexpr std::array families{"backtracker", "kruskal", "spiral", "division", "binary-tree"};
  constexpr std::array widths{5, 9, 21, 63, 65, 127, 129, 131, 259};
  const char* family = families[random.below(families.size())];
  const int width = widths[random.below(widths.size())];
  const int height = 3 + random.below(width > 100 ? 20 : 140);
  Grid maze = generate(family, width, height | 1, random.next()).grid;
  // A narrow maze can have equal neighbouring lines by chance, and merging them then hides its pillars.
  const Bands rows = Bands::of_rows(maze);
  return rows.merges_any() || Bands::of_columns(maze, rows).merges_any() ? some_maze(random) : maze;
}

// Returns the share of the queries that it answered itself.
double expect_right_contraction(const std::vector<Exercise>& exercises, Moves moves) {
  double answered = 0;
  double asked = 0;
  NoProbe none;
  for (const Exercise& exercise : exercises) {
    const auto [grid, queries] = std::tie(exercise.grid, exercise.queries);
    Contraction contraction(grid, moves);
    for (const Query query : queries) {
      const std::optional<Path> path = contraction.search(query, none);
      ++asked;
      if (!path) continue;
      ++answered;
      const Answer optimal = reference_answer({grid, moves}, query);
      const auto verdict = is_right(grid, moves, query, *path, optimal.length.value(), true);
      EXPECT_TRUE(verdict);
      if (!verdict) return 0;
    }
  }
  return answered / asked;
}

std::vector<Exercise> exercises_of(std::uint64_t seed, const std::function<Grid(Random&)>& make) {
  Random random(seed);
  std::vector<Exercise> exercises(120);
  for (Exercise& exercise : exercises) exercise = make_exercise(make(random), 12, random);
  return exercises;
}

TEST(Contraction, AnswersPerfectMazesOfAnyWidthsUnderAllMoves) {
  for (const int most : {1, 2, 5}) {
    const auto exercises = exercises_of(most, [&](Random& random) {
      const Grid thin = some_maze(random);
      return stretched(thin, most, random.chance(0.3), random);
    });
    for (const Moves moves : all_moves) EXPECT_GT(expect_right_contraction(exercises, moves), 0.9) << most;
  }
}

TEST(Contraction, AnswersFlawedLatticesUnderMovesFour) {
  const auto exercises = exercises_of(7, [](Random& random) {
    const Grid maze = some_maze(random);
    return with_flips(maze, 1 + random.below(12), random);
  });
  EXPECT_GT(expect_right_contraction(exercises, Moves::four), 0.9);
  // With diagonals it may decline a flaw, but must not be wrong.
  for (const Moves moves : {Moves::eight, Moves::octile}) expect_right_contraction(exercises, moves);
}

TEST(Contraction, AnswersEveryQueryOnAMazeWithClosedPassagesUnderAllMoves) {
  const auto exercises = exercises_of(10, [](Random& random) {
    Grid maze = some_maze(random);
    for (int closed = 0; closed < 3; ++closed) {
      const int x = random.below(maze.width());
      const int y = random.below(maze.height());
      if ((x + y) % 2 == 1) maze.set_open({x, y}, false);
    }
    return maze;
  });
  for (const Moves moves : all_moves) EXPECT_GT(expect_right_contraction(exercises, moves), 0.9);
}

TEST(Contraction, IsRightOrSilentOnStretchedMazesWithLoopsAndCuts) {
  const auto exercises = exercises_of(8, [](Random& random) {
    const Grid maze = some_maze(random);
    return stretched(with_flips(maze, 1 + random.below(3), random), 3, false, random);
  });
  for (const Moves moves : all_moves) EXPECT_GT(expect_right_contraction(exercises, moves), 0.2);
}

TEST(Contraction, WritesLongPathsInPiecesOnAnyThreads) {
  Random random(9);
  std::vector<Exercise> exercises;
  for (const char* family : {"spiral", "backtracker", "backtracker:holes=0.0002"}) {
    const Grid thin = generate(family, 741, 733, 1).grid;
    for (const Grid& grid : {thin, stretched(thin, 2, false, random)})
      exercises.push_back(make_exercise(grid, 0, random));
  }
  for (const int threads : {1, 2, 3, 8}) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute([&] {
      for (const Moves moves : all_moves) EXPECT_GT(expect_right_contraction(exercises, moves), 0.6);
    });
  }
}

// Enough junctions for peeling to be shared, and enough loops for the two ends' searches to run side by side.
TEST(Contraction, PeelsAndSearchesManyJunctionsOnAnyThreads) {
  Random random(10);
  std::vector<Exercise> exercises;
  for (const char* family : {"kruskal:braid=0.05", "kruskal:holes=0.003", "prim:holes=0.002:solvable=false"})
    exercises.push_back(make_exercise(generate(family, 1501, 1401, 1).grid, 3, random));
  for (const int threads : {1, 3, 64}) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute([&] { EXPECT_EQ(expect_right_contraction(exercises, Moves::four), 1); });
  }
}

TEST(Contraction, KnowsEveryPerfectMazeByItsSample) {
  NoProbe none;
  for (const GeneratorInfo& generator : builtin_generators()) {
    if (!generator.joins_rooms) continue;
    const Grid grid = generate(generator.name, 601, 601, 1).grid;
    for (const Moves moves : all_moves)
      EXPECT_TRUE(Contraction(grid, moves).looks_like_a_maze(none)) << generator.name;
  }
}

TEST(Contraction, SeesTheLoopsOfAWideMazeAtAnyHeight) {
  NoProbe none;
  for (int height = 1981; height <= 2011; height += 5) {
    const Grid grid = generate("kruskal:braid=0.08:corridor=2", 2001, height, 1).grid;
    EXPECT_FALSE(Contraction(grid, Moves::octile).looks_like_a_maze(none)) << height;
  }
}

TEST(Contraction, LaterQueriesDoNotPayForTheArea) {
  const Maze maze = generate("kruskal:corridor=2", 1500, 1500, 1);
  const auto solver = make_solver("auto", maze.grid);
  Probe first;
  Probe second;
  solver->search({maze.starts[0], maze.goals[0]}, first);
  solver->search({maze.goals[0], maze.starts[0]}, second);
  EXPECT_LT(100 * second.expanded, first.expanded);
  EXPECT_LT(2 * second.work, first.work);
}

}  // namespace
}  // namespace mazebench
