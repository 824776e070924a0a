// Plain Google Benchmark cases for tuning: solvers, kernels and generators. They are not verified or
// isolated; numbers for a paper come from `mazebench run`.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>
#include <set>

#include "mazebench/algorithms/parallel/engine/contraction.hpp"
#include "mazebench/generators/generator.hpp"

namespace mazebench {
namespace {

constexpr std::array families{"backtracker",           "kruskal", "wilson", "prim",
                              "backtracker:braid=0.5", "random",  "open"};
constexpr std::array sides{257, 4001};

// Each maze is made when the first benchmark that passes the filter needs it.
const Maze& maze_of(const std::string& family, int side) {
  static std::map<std::pair<std::string, int>, Maze> mazes;
  Maze& maze = mazes[{family, side}];
  if (maze.starts.empty()) maze = generate(family, side, side, 1);
  return maze;
}

Query corners(const Maze& maze) { return {maze.starts[0], maze.goals[0]}; }

using Body = std::function<void(benchmark::State&, const Maze&)>;

void add(const std::string& name, int threads, const Body& body) {
  for (const char* family : families) {
    for (const int side : sides) {
      const auto run = [=](benchmark::State& state) {
        tbb::task_arena(threads).execute([&] { body(state, maze_of(family, side)); });
      };
      benchmark::RegisterBenchmark(fmt::format("{}/{}/{}/threads:{}", name, family, side, threads).c_str(),
                                   run)
          ->UseRealTime()
          ->MeasureProcessCPUTime()
          ->Unit(benchmark::kMillisecond);
    }
  }
}

// Times `step` on what `set_up` makes from the maze.
Body timing(auto set_up, auto step) {
  return [=](benchmark::State& state, const Maze& maze) {
    auto input = set_up(maze);
    for ([[maybe_unused]] auto iteration : state) {
      auto result = step(maze, input);
      benchmark::DoNotOptimize(result);
    }
  };
}

void add_solver(const SolverInfo& info, int threads) {
  const auto make = [&info](const Maze& maze) { return make_solver(info.name, maze.grid, info.moves[0]); };
  const auto nothing = [](const Maze&) { return 0; };
  add("total/" + info.name, threads,
      timing(nothing, [=](const Maze& maze, int) { return make(maze)->search(corners(maze)); }));
  add("neighbours/" + info.name, threads, timing(make, [](const Maze& maze, auto& solver) {
        const Point start = maze.starts[0];
        return solver->search(
            {start, start + (maze.grid.is_open(start + Point{1, 0}) ? Point{1, 0} : Point{0, 1})});
      }));
}

// The yardstick for bfs: the least that a byte-per-cell, ring-queue search can do. Generated mazes have a
// border, so it needs no padding. It is timed like the search of bfs, with the bytes made beforehand.
Path minimal_bfs(std::vector<std::uint8_t>& bytes, int width, Query query) {
  constexpr std::uint32_t mask = (1 << 16) - 1;
  const std::array offsets{-width, 1, width, -1};
  const int start = query.start.y * width + query.start.x;
  const int goal = query.goal.y * width + query.goal.x;
  std::vector<int> ring(mask + 1, start);
  std::uint8_t* const cells = bytes.data();
  int* const slots = ring.data();
  cells[start] = 4;
  for (std::uint32_t head = 0, tail = 1; head != tail && slots[head & mask] != goal; ++head) {
    const int cell = slots[head & mask];
    for (int direction = 0; direction < 4; ++direction) {
      const int next = cell + offsets[direction];
      const int is_new = cells[next] == 0 ? 1 : 0;
      cells[next] |= (4 + direction) & -is_new;
      slots[tail & mask] = next;
      tail += is_new;
    }
  }
  Path path{query.goal};
  for (int cell = goal; cell != start; cell -= offsets[cells[cell] & 3])
    path.push_back(path.back() - all_steps[cells[cell] & 3]);
  std::reverse(path.begin(), path.end());
  return path;
}

// Times the second of two steps, both done afresh in each iteration.
Body timing_search(auto prepare_step, auto search_step) {
  return [=](benchmark::State& state, const Maze& maze) {
    for ([[maybe_unused]] auto iteration : state) {
      state.PauseTiming();
      auto prepared = prepare_step(maze.grid);
      state.ResumeTiming();
      Path path = search_step(maze, prepared);
      benchmark::DoNotOptimize(path);
    }
  };
}

void add_yardsticks() {
  const auto to_bytes = [](const Grid& grid) {
    std::vector<std::uint8_t> bytes;
    bytes.reserve(grid.cells());
    for (int y = 0; y < grid.height(); ++y) {
      for (int x = 0; x < grid.width(); ++x) bytes.push_back(grid.is_open({x, y}) ? 0 : 8);
    }
    return bytes;
  };
  add("search/minimal-bfs", 1, timing_search(to_bytes, [](const Maze& maze, auto& bytes) {
        return minimal_bfs(bytes, maze.grid.width(), corners(maze));
      }));
  add("search/bfs", 1,
      timing_search([](const Grid& grid) { return make_solver("bfs", grid); },
                    [](const Maze& maze, auto& solver) { return solver->search(corners(maze)); }));

  // No exact solver can do less than read the grid once and write the path.
  const auto path_cells = [](const Maze& maze) {
    return make_solver("auto", maze.grid)->search(corners(maze)).size();
  };
  add("floor", 1, timing(path_cells, [](const Maze& maze, std::size_t cells) {
        std::uint64_t bits = 0;
        for (const std::uint64_t word : std::span(maze.grid.row(0), maze.grid.row(maze.grid.height())))
          bits ^= word;
        Path path = reserve_path(cells);
        path.assign(cells, {static_cast<int>(bits), 0});
        return path;
      }));
}

void add_kernels(int threads) {
  static NoProbe none;
  const auto layout = [](const Maze& maze) { return flawless_layout(maze.grid, nullptr); };
  add("kernel/edges", threads, timing(layout, [](const Maze& maze, NodeLayout nodes) {
        return Lattice::of(BandGrid(maze.grid), nodes, none).nodes();
      }));
  add("kernel/edges-and-fill", threads, timing(layout, [](const Maze& maze, NodeLayout nodes) {
        const BandGrid grid(maze.grid);
        Lattice lattice = Lattice::of(grid, nodes, none);
        fill_dead_ends(lattice, PinnedRows(lattice, {}), none);
        return *lattice.alive.row(0);
      }));
  add("kernel/skeleton", threads, timing(layout, [](const Maze& maze, NodeLayout nodes) {
        return Skeleton::of(BandGrid(maze.grid), nodes, {}, {nodes.origin, nodes.origin}, none) != nullptr;
      }));
}

void add_generator(const GeneratorInfo& info) {
  const auto run = [&info](benchmark::State& state) {
    const auto side = static_cast<int>(state.range());
    for ([[maybe_unused]] auto iteration : state) {
      Maze maze = generate(info.name, side, side, 1);
      benchmark::DoNotOptimize(maze);
    }
  };
  benchmark::RegisterBenchmark(("generate/" + info.name).c_str(), run)
      ->Arg(257)
      ->Arg(2049)
      ->Unit(benchmark::kMillisecond);
}

void add_all() {
  for (const int threads : std::set{1, thread_count()}) {
    for (const SolverInfo& info : builtin_solvers()) {
      if (!info.needs_no_loops && !info.can_be_quadratic && info.name != "wall-follower" &&
          (info.parallel || threads == 1))
        add_solver(info, threads);
    }
    add_kernels(threads);
  }
  add_yardsticks();
  for (const GeneratorInfo& info : builtin_generators()) add_generator(info);
}

}  // namespace
}  // namespace mazebench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  mazebench::add_all();
  benchmark::RunSpecifiedBenchmarks();
}
