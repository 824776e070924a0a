// mazebench with solvers that misbehave, or whose cost is known, for the tests of the harness.
#include <sys/mman.h>
#include <tbb/cache_aligned_allocator.h>
#include <tbb/parallel_for.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <thread>
#include <utility>

#include "indexing_solver.hpp"
#include "twisted.hpp"

namespace {

using namespace mazebench;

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
    return [twist](Attempt a) {
      if (a.path.size() >= 3) twist(a);
    };
  };
  solvers.insert(solvers.end(),
                 {
                     twisted("reversed", [](Attempt a) { std::reverse(a.path.begin(), a.path.end()); }),
                     twisted("stops-short", long_enough([](Attempt a) { a.path.pop_back(); })),
                     twisted("jumps", long_enough([](Attempt a) { a.path.erase(a.path.begin() + 1); })),
                     twisted("detours", long_enough([](Attempt a) {
                               a.path.insert(a.path.begin(), {a.path[0], a.path[1]});
                             })),
                     twisted("gives-up", [](Attempt a) { a.path.clear(); }),
                     twisted("through-walls",
                             [](Attempt a) {
                               Grid open(a.grid.width(), a.grid.height());
                               for (int cell = 0; cell < open.cells(); ++cell)
                                 open.set_open({cell % open.width(), cell / open.width()});
                               a.path = make_solver("bfs", open)->search(a.query);
                             }),
                     twisted("stale",
                             [](Attempt a) {
                               if (a.earlier_searches > 0) a.path.clear();
                             }),
                 });
}

void add_faults(std::vector<SolverInfo>& solvers) {
  solvers.insert(
      solvers.end(),
      {
          twisted("hangs", [](Attempt) { std::this_thread::sleep_for(std::chrono::hours(1)); }),
          twisted("crashes",
                  [](Attempt) {
                    *static_cast<volatile char*>(
                        mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
                  }),
          twisted("waits", [](Attempt) { work_while_held(); }),
          twisted("kills-itself", [](Attempt) { raise(SIGKILL); }),
          twisted("stops-itself", [](Attempt) { raise(SIGSTOP); }),
          twisted("aborts", [](Attempt) { std::abort(); }),
          twisted("throws", [](Attempt) { throw std::runtime_error("=oops, \"quoted\"\nand more"); }),
          twisted("exits", [](Attempt) { std::exit(0); }),
          twisted("prints", [](Attempt) { std::cout << "{\"status\": \"noise\"}\n"; }),
          twisted("overflows", [](Attempt) { recurse(~std::size_t{0}); }),
          twisted(
              "overflows-helper", [](Attempt) { on_helper_thread([] { recurse(~std::size_t{0}); }); }, true),
          twisted("hoards",
                  [](Attempt) {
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
          twisted("uses-malloc", [](Attempt) { use(std::vector<char>(known_bytes).data(), known_bytes); }),
          twisted("uses-by-column",
                  [](Attempt a) {
                    const std::size_t bytes = known_bytes / 4 * a.query.start.x + 1;
                    use(std::vector<char>(bytes).data(), bytes);
                  }),
          twisted(
              "uses-tbb",
              [](Attempt) {
                on_helper_thread([] {
                  use(std::vector<char, tbb::cache_aligned_allocator<char>>(known_bytes).data(), known_bytes);
                });
              },
              true),
          twisted("uses-mmap",
                  [](Attempt) {
                    void* memory = mmap(nullptr, 4 * known_bytes, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
                    use(memory, known_bytes);
                    munmap(memory, 4 * known_bytes);
                  }),
          twisted("uses-stack", [](Attempt) { recurse(known_bytes / 4096); }),
          twisted("builds-on-first-use",
                  [](Attempt a) {
                    if (a.earlier_searches == 0) std::this_thread::sleep_for(known_time);
                  }),
          twisted("caches-in-a-static",
                  [](Attempt) {
                    if (static bool cached = false; !std::exchange(cached, true))
                      std::this_thread::sleep_for(known_time);
                  }),
      });
}

// Counts from plain threads and from oneTBB's at once.
class Counting {
 public:
  explicit Counting(const Setup& setup) : honest_(make_solver("dijkstra", setup.grid, setup.moves)) {
    if (setup.probe != nullptr) setup.probe->count("tables", 3);
  }

  Path search(Query query, auto& probe) {
    const auto count = [&] {
      for (int i = 0; i < 100'000; ++i) {
        probe.expand(query.start);
        probe.count("ticks", 2);
      }
    };
    {
      const std::jthread own(count);
      tbb::parallel_for(0, 3, [&](int) { count(); });
    }
    probe.count("expanded", 7);
    if (query.start.x < query.goal.x) probe.count("eastward");
    return honest_->search(query);
  }

 private:
  std::unique_ptr<Solver> honest_;
};

std::string own_processors() {
  cpu_set_t allowed;
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::string text;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor)
    text += CPU_ISSET(processor, &allowed) ? std::string(1, '+').append(std::to_string(processor)) : "";
  return text;
}

void print_processors(Attempt) {
  std::cout << "caller" << own_processors();
  on_helper_thread([] { std::cout << " helper" << own_processors(); });
  std::jthread([] { std::cout << " own" << own_processors() << '\n'; }).join();
}

void add_study_solvers(std::vector<SolverInfo>& solvers) {
  // It wastes 20 steps.
  SolverInfo bounded = twisted("bounded", [](Attempt a) {
    for (int i = 0; i < 10 && a.path.size() >= 2; ++i) a.path.insert(a.path.begin(), {a.path[0], a.path[1]});
  });
  bounded.parameters.push_back({"claim", "its bound", Parameter::Kind::real, 1.5, 0, 1000});
  bounded.bound = [](const Parameters& parameters) { return parameters.real("claim"); };
  solvers.insert(solvers.end(), {bounded,
                                 twisted("prints-processors", print_processors, true),
                                 {.name = "counts",
                                  .summary = "for tests",
                                  .prepare = prepare<Counting>,
                                  .shortest = true,
                                  .parallel = true}});
}

// Right, but for its one fault.
class Careless {
 public:
  Careless(const Setup& setup, std::string_view fault)
      : fault_(fault),
        honest_(make_solver(
            "dijkstra", GridProblem{setup.grid, setup.moves, setup.costs,
                                    fault == "ignores-the-rule" ? StepCostRule::enter : setup.step_cost})) {}

  Path search(Query query) { return honest_->search(query); }

  Path nearest(Point start, const Path& goals) {
    return honest_->nearest(start, fault_ == "takes-the-first" ? Path{goals[0]} : goals);
  }

  DistanceField distances(const Path& sources) {
    DistanceField field = honest_->distances(sources);
    for (double& distance : field)
      distance = fault_ == "keeps-floats" ? static_cast<float>(distance) : distance;
    return field;
  }

 private:
  std::string_view fault_;
  std::unique_ptr<Solver> honest_;
};

void add_careless_solvers(std::vector<SolverInfo>& solvers) {
  for (const char* fault : {"ignores-the-rule", "takes-the-first", "keeps-floats"}) {
    solvers.push_back(
        {.name = fault,
         .summary = "for tests",
         .prepare = [fault](const Setup& setup) { return prepare_with<Careless>(setup, fault); },
         .shortest = true,
         .moves = {Moves::four},
         .costs = true,
         .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}});
  }
}

}  // namespace

int main(int argc, char** argv) {
  Catalog catalog;
  add_wrong_answers(catalog.solvers);
  add_faults(catalog.solvers);
  add_known_costs(catalog.solvers);
  add_study_solvers(catalog.solvers);
  add_careless_solvers(catalog.solvers);
  catalog.solvers.push_back(indexing_solver());
  return run_command_line(argc, argv, catalog);
}
