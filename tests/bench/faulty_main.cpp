// mazebench with solvers that misbehave, or whose cost is known, for the tests of the harness.
#include <sys/mman.h>
#include <tbb/cache_aligned_allocator.h>
#include <tbb/parallel_for.h>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <iostream>
#include <thread>
#include <utility>

#include "mazebench/bench/command_line.hpp"

namespace {

using namespace mazebench;

constexpr std::size_t known_bytes = 64 << 20;
constexpr auto known_time = std::chrono::milliseconds(30);

// What a test solver may use and change in one search.
struct Search {
  const Grid& grid;
  Query query;
  Path& path;  // the right answer
  int earlier_searches;
};

using Twist = std::function<void(Search)>;

// Solves rightly, and then applies its twist. With only=X, it does so just for queries that start in column
// X.
class Twisted {
 public:
  Twisted(const Setup& setup, Twist twist)
      : grid_(setup.grid),
        honest_(make_solver("dijkstra", setup.grid, setup.moves)),
        twist_(std::move(twist)),
        only_(setup.parameters.integer("only")) {}

  Path search(Query query) {
    Path path = honest_->search(query);
    if (only_ < 0 || only_ == query.start.x) twist_({grid_, query, path, searches_++});
    return path;
  }

 private:
  const Grid& grid_;
  std::unique_ptr<Solver> honest_;
  Twist twist_;
  int only_;
  int searches_ = 0;
};

SolverInfo twisted(const char* name, const Twist& twist, bool parallel = false) {
  return {
      .name = name,
      .summary = "for tests",
      .prepare = [twist](const Setup& setup) { return prepare_with<Twisted>(setup, twist); },
      .shortest = true,
      .parallel = parallel,
      .moves = {Moves::four, Moves::octile},
      .parameters = {{"only", "the start column that is affected", Parameter::Kind::integer, -1, -1, 1000}}};
}

void use(void* memory, std::size_t bytes) {
  std::memset(memory, 1, bytes);
  asm volatile("" : : "r"(memory) : "memory");
}

// Each frame is 4 KiB, and a few bytes more.
[[gnu::noinline]] void recurse(std::size_t frames) {
  std::array<char, 4096> frame;
  use(frame.data(), frame.size());
  if (frames > 1) recurse(frames - 1);
  use(frame.data(), 1);
}

// Runs on a thread of oneTBB's, while the caller's thread waits.
void on_helper_thread(const std::function<void()>& action) {
  const auto caller = std::this_thread::get_id();
  std::atomic<bool> taken = false;
  const auto task = [&](int) {
    if (std::this_thread::get_id() != caller && !taken.exchange(true)) action();
    while (!taken) std::this_thread::yield();
  };
  tbb::parallel_for(0, 2, task, tbb::simple_partitioner());
}

void add_wrong_answers(std::vector<SolverInfo>& solvers) {
  const auto long_enough = [](const Twist& twist) {
    return [twist](Search s) {
      if (s.path.size() >= 3) twist(s);
    };
  };
  solvers.insert(solvers.end(),
                 {
                     twisted("reversed", [](Search s) { std::reverse(s.path.begin(), s.path.end()); }),
                     twisted("stops-short", long_enough([](Search s) { s.path.pop_back(); })),
                     twisted("jumps", long_enough([](Search s) { s.path.erase(s.path.begin() + 1); })),
                     twisted("detours", long_enough([](Search s) {
                               s.path.insert(s.path.begin(), {s.path[0], s.path[1]});
                             })),
                     twisted("gives-up", [](Search s) { s.path.clear(); }),
                     twisted("through-walls",
                             [](Search s) {
                               Grid open(s.grid.width(), s.grid.height());
                               for (int cell = 0; cell < open.cells(); ++cell)
                                 open.set_open({cell % open.width(), cell / open.width()});
                               s.path = make_solver("bfs", open)->search(s.query);
                             }),
                     twisted("stale",
                             [](Search s) {
                               if (s.earlier_searches > 0) s.path.clear();
                             }),
                 });
}

void add_faults(std::vector<SolverInfo>& solvers) {
  solvers.insert(
      solvers.end(),
      {
          twisted("hangs", [](Search) { std::this_thread::sleep_for(std::chrono::hours(1)); }),
          twisted("crashes",
                  [](Search) {
                    *static_cast<volatile char*>(
                        mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
                  }),
          twisted("aborts", [](Search) { std::abort(); }),
          twisted("throws", [](Search) { throw std::runtime_error("=oops, \"quoted\"\nand more"); }),
          twisted("exits", [](Search) { std::exit(0); }),
          twisted("prints", [](Search) { std::cout << "{\"status\": \"noise\"}\n"; }),
          twisted("overflows", [](Search) { recurse(~std::size_t{0}); }),
          twisted(
              "overflows-helper", [](Search) { on_helper_thread([] { recurse(~std::size_t{0}); }); }, true),
          twisted("hoards",
                  [](Search) {
                    for (std::vector<std::vector<char>> hoard; hoard.size() < 2000;)
                      hoard.emplace_back(1 << 20, 1);
                  }),
          {.name = "fails-to-prepare",
           .summary = "for tests",
           .prepare = [](const Setup&) -> std::unique_ptr<Solver> { throw std::logic_error("no"); }},
      });
}

void add_known_costs(std::vector<SolverInfo>& solvers) {
  solvers.insert(
      solvers.end(),
      {
          twisted("uses-malloc", [](Search) { use(std::vector<char>(known_bytes).data(), known_bytes); }),
          twisted(
              "uses-tbb",
              [](Search) {
                on_helper_thread([] {
                  use(std::vector<char, tbb::cache_aligned_allocator<char>>(known_bytes).data(), known_bytes);
                });
              },
              true),
          twisted("uses-mmap",
                  [](Search) {
                    void* memory = mmap(nullptr, 4 * known_bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
                    use(memory, known_bytes);
                    munmap(memory, 4 * known_bytes);
                  }),
          twisted("uses-stack", [](Search) { recurse(known_bytes / 4096); }),
          twisted("builds-on-first-use",
                  [](Search s) {
                    if (s.earlier_searches == 0) std::this_thread::sleep_for(known_time);
                  }),
          twisted("caches-in-a-static",
                  [](Search) {
                    if (static bool cached = false; !std::exchange(cached, true))
                      std::this_thread::sleep_for(known_time);
                  }),
      });
}

}  // namespace

int main(int argc, char** argv) {
  Catalog catalog;
  add_wrong_answers(catalog.solvers);
  add_faults(catalog.solvers);
  add_known_costs(catalog.solvers);
  return run_command_line(argc, argv, catalog);
}
