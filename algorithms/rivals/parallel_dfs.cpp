// Returns some path, and seldom the same one twice. Each thread runs a depth-first search on a stack of its
// own, and claims cells by compare-and-swap. A thread whose stack is empty steals from another's. It takes
// every second entry, so that both have some from near the root, behind which the most is likely to lie.
//
// On one thread it is the search of dfs-stack. On more it may expand far fewer cells than that, or far more.
//
// V. N. Rao and V. Kumar, "Parallel depth first search, part I: implementation", International Journal of
// Parallel Programming 16 (1987).
#include "mazebench/algorithms/rivals/team.hpp"
#include "mazebench/algorithms/support/cell_map.hpp"

namespace mazebench::solvers {
namespace {

struct Step {
  Cell to;
  std::uint8_t direction;
};

// What a thread has put out for thieves, so that its stack needs no lock.
struct alignas(64) Loot {
  SpinLock lock;
  std::atomic<bool> is_there = false;
  std::vector<Step> steps;
};

class ParallelDfs {
 public:
  explicit ParallelDfs(const Setup& setup)
      : map_(setup.grid),
        directions_(static_cast<std::uint8_t>(steps_of(setup.moves).size())),
        threads_(Team::size_for(setup)) {
    if (setup.probe != nullptr) setup.probe->add_work(setup.grid.cells() / 8);
  }

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    Hunt hunt{map_.begin_search(), map_.cell(query.goal), std::vector<Loot>(threads_), Team(threads_)};
    ThreadSteps steps;
    hunt.team.run(probe, [&](int self) {
      std::vector<Step> stack;
      if (self == 0) stack.push_back({map_.cell(query.start), 0});
      const auto has_loot = [&] {
        return !hunt.is_over && std::any_of(hunt.loot.begin(), hunt.loot.end(),
                                            [](Loot& loot) { return loot.is_there.load(); });
      };
      std::uint64_t expansions = descend(hunt, self, stack, probe);
      while (hunt.team.wait_for_work(probe, has_loot)) {
        steal(hunt, self, stack, probe);
        expansions += descend(hunt, self, stack, probe);
      }
      steps.add(expansions);
    });
    map_.end_search(query.start, Grid::max_side);
    Path path = hunt.is_over ? map_.path_to(query.goal, query.start) : Path{};
    steps.report(probe, path.size());
    return path;
  }

 private:
  // Between two looks at the other threads.
  static constexpr int stride = 64;
  // Of a deep stack only the bottom is divided.
  static constexpr std::size_t most_divided = 1 << 12;

  struct Hunt {
    std::uint8_t mark;
    Cell goal;
    std::vector<Loot> loot;
    Team team;
    std::atomic<bool> is_over = false;
  };

  // Until the stack is empty or the goal is found. Returns the number of expansions.
  std::uint64_t descend(Hunt& hunt, int self, std::vector<Step>& stack, auto& probe) {
    std::uint8_t* const bytes = map_.bytes();
    const std::uint8_t mark = hunt.mark;
    std::uint64_t expansions = 0;
    while (!stack.empty()) {
      const Step step = stack.back();
      stack.pop_back();
      const std::atomic_ref byte(bytes[step.to]);
      std::uint8_t seen = byte.load(std::memory_order_relaxed);
      if (seen >= mark ||
          !byte.compare_exchange_strong(seen, mark | step.direction, std::memory_order_relaxed))
        continue;
      probe.expand(map_.point(step.to));
      if (step.to == hunt.goal) hunt.is_over = true;
      for (std::uint8_t direction = 0; direction < directions_; ++direction) {
        const Cell next = step.to + offsets_[direction];
        if (std::atomic_ref(bytes[next]).load(std::memory_order_relaxed) < mark)
          stack.push_back({next, direction});
      }
      if (++expansions % stride != 0 && step.to != hunt.goal) continue;
      if (hunt.is_over) stack.clear();
      if (stack.size() > 1 && hunt.team.is_anyone_idle()) put_out(hunt.loot[self], stack, probe);
    }
    return expansions;
  }

  static void put_out(Loot& loot, std::vector<Step>& stack, auto& probe) {
    if (loot.is_there) return;
    const std::unique_lock lock = loot.lock.hold(probe);
    const std::size_t pairs = std::min(stack.size(), most_divided) / 2;
    for (std::size_t i = 0; i < pairs; ++i) {
      loot.steps.push_back(stack[2 * i]);
      stack[i] = stack[2 * i + 1];
    }
    stack.erase(stack.begin() + static_cast<std::ptrdiff_t>(pairs),
                stack.begin() + static_cast<std::ptrdiff_t>(2 * pairs));
    loot.is_there = true;
  }

  // It first takes back its own, if nobody has come for that.
  void steal(Hunt& hunt, int self, std::vector<Step>& stack, auto& probe) const {
    for (int turn = 0; turn < threads_ && stack.empty(); ++turn) {
      Loot& loot = hunt.loot[(self + turn) % threads_];
      if (!loot.is_there) continue;
      const std::unique_lock lock = loot.lock.hold(probe);
      stack.swap(loot.steps);
      loot.is_there = false;
      if (turn > 0 && !stack.empty()) probe.count("steals");
      if (turn > 0) probe.count("stolen", stack.size());
    }
  }

  CellMap map_;
  std::array<Cell, 8> offsets_ = map_.offsets();
  std::uint8_t directions_;
  int threads_;
};

}  // namespace

SolverInfo parallel_dfs() {
  return {.name = "parallel-dfs",
          .summary = "depth-first search with work stealing",
          .prepare = prepare<ParallelDfs>,
          .parallel = true,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
