// mazebench with solvers that start threads, or that do something else in each run.
#include <sched.h>
#include <tbb/parallel_for.h>

#include <iostream>
#include <random>
#include <thread>

#include "mazebench/bench/command_line.hpp"

namespace {

using namespace mazebench;

// bfs, after an action that gets the thread count and the probe.
template <class Action>
SolverInfo after(const char* name, bool parallel, Action action) {
  class Solver {
   public:
    Solver(const Setup& setup, Action action)
        : honest_(make_solver("bfs", setup.grid, setup.moves)), threads_(setup.threads), action_(action) {}
    Path search(Query query) {
      NoProbe none;
      action_(threads_, none);
      return honest_->search(query);
    }
    Path search(Query query, Probe& probe) {
      action_(threads_, probe);
      return honest_->search(query);
    }

   private:
    std::unique_ptr<mazebench::Solver> honest_;
    int threads_;
    Action action_;
  };
  return {name, "for tests", [=](const Setup& setup) { return prepare_with<Solver>(setup, action); },
          true, parallel,    {Moves::four}};
}

void on_threads(int threads, const auto& action) {
  std::vector<std::jthread> others;
  for (int self = 1; self < threads; ++self) others.emplace_back(action, self);
  action(0);
}

void touch(std::size_t bytes) {
  std::vector<char> block(bytes, 1);
  asm volatile("" : : "g"(block.data()) : "memory");
}

// Right on small mazes, where no level is wide enough to be shared.
class Racy {
 public:
  explicit Racy(const Setup& setup) : grid_(setup.grid) {}

  Path search(Query query) {
    std::vector<std::atomic<std::uint8_t>> ways(grid_.cells());
    ways[grid_.index_of(query.start)] = 1;
    for (Path level{query.start}; !level.empty();) {
      Path next;
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, level.size(), 150), [&](const auto& some) {
        for (const Point cell : std::span(level).subspan(some.begin(), some.size())) {
          for (std::uint8_t way = 0; way < 4; ++way) {
            std::uint8_t none = 0;
            if (grid_.is_open(cell + all_steps[way]) &&
                ways[grid_.index_of(cell + all_steps[way])].compare_exchange_strong(none, way + 1))
              next.push_back(cell + all_steps[way]);
          }
        }
      });
      level = std::move(next);
    }
    if (ways[grid_.index_of(query.goal)] == 0) return {};
    Path path{query.goal};
    while (path.back() != query.start)
      path.push_back(path.back() - all_steps[ways[grid_.index_of(path.back())] - 1]);
    return {path.rbegin(), path.rend()};
  }

 private:
  const Grid& grid_;
};

}  // namespace

int main(int argc, char** argv) {
  Catalog catalog;
  catalog.solvers.insert(
      catalog.solvers.end(),
      {
          {"racy", "for tests", prepare<Racy>, true, true, {Moves::four}},
          after("dice", false, [](int, auto& probe) { probe.count("expanded", 1 + std::random_device()()); }),
          after("moody", false, [](int, auto&) { touch((1 << 20) + std::random_device()() % (32 << 20)); }),
          after("sums-up", true, [](int, auto& probe) { probe.count("expanded", 100); }),
          after("works-alone", true, [](int, auto& probe) { probe.expand({}); }),
          after("idle", true, [](int, auto&) {}),
          after("touches-pages", true,
                [](int threads, auto&) { on_threads(threads, [](int) { touch(std::size_t{100} << 12); }); }),
          after("uneven", true,
                [](int threads, auto& probe) {
                  on_threads(threads, [&](int self) {
                    const auto timer = probe.phase("nap");
                    for (int i = 0; i <= self; ++i) probe.expand({});
                    probe.count("halves", 0.5);
                    probe.most("highest", self - 1000);
                    std::this_thread::sleep_for(std::chrono::milliseconds(10));
                  });
                }),
          after("tells-its-seats", true,
                [](int threads, auto& probe) {
                  on_threads(threads, [&](int self) {
                    cpu_set_t allowed;
                    sched_getaffinity(0, sizeof allowed, &allowed);
                    probe.most("allowed", CPU_COUNT(&allowed));
                    probe.count("seat" + std::to_string(self), sched_getcpu());
                  });
                }),
          after("tremaux", false, [](int, auto&) {}),
          after("is-reported", false,
                [](int, auto&) {
                  std::cerr << "SUMMARY: ThreadSanitizer: data race mine.cpp:7 in push\n=====\n";
                }),
      });
  return run_command_line(argc, argv, catalog);
}
