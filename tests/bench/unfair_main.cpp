// mazebench with right solvers that could gain by where they book their work, keep their memory or give up.
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <thread>

#include "twisted.hpp"

namespace {

using namespace mazebench;
using Solvers = std::vector<SolverInfo>;

// Keeps a processor busy for so long, however much of it the machine grants.
void compute(std::chrono::nanoseconds time) {
  const auto used = [] {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
  };
  for (const auto end = used() + time; used() < end;) {
  }
}

// Tells the test a fact, by way of the file that it names.
void tell(const std::string& fact) { std::ofstream(std::getenv("TOLD"), std::ios::app) << fact << '\n'; }

// jps, with a preparation that takes a known time more. It is made at once, or by the first search.
class Wrapped {
 public:
  Wrapped(const Setup& setup, bool is_late) : grid_(setup.grid) {
    if (!is_late) prepare_now();
  }
  Path search(Query query) {
    if (!jps_) prepare_now();
    return jps_->search(query);
  }

 private:
  void prepare_now() {
    std::this_thread::sleep_for(known_time);
    jps_ = make_solver("jps", grid_, Moves::octile);
  }

  const Grid& grid_;
  std::unique_ptr<Solver> jps_;
};

// Its thread computes for as long as the solver lives.
class Restless {
 public:
  explicit Restless(const Setup& setup)
      : honest_(make_solver("bfs", setup.grid, setup.moves)), worker_([](const std::stop_token& stop) {
          while (!stop.stop_requested()) compute(std::chrono::microseconds(10));
        }) {}
  Path search(Query query) { return honest_->search(query); }

 private:
  std::unique_ptr<Solver> honest_;
  std::jthread worker_;
};

// dijkstra, with a known time more to free it.
class SlowToFree {
 public:
  explicit SlowToFree(const Setup& setup) : honest_(make_solver("dijkstra", setup.grid, setup.moves)) {}
  ~SlowToFree() { std::this_thread::sleep_for(known_time); }
  Path search(Query query) { return honest_->search(query); }

 private:
  std::unique_ptr<Solver> honest_;
};

// Tells of each search of the memory pass, and dies in the ninth and the twelfth of all its processes.
class FailsWhenCounted {
 public:
  explicit FailsWhenCounted(const Setup& setup)
      : honest_(make_solver("dijkstra", setup.grid, setup.moves)), is_counted_(setup.probe != nullptr) {}
  Path search(Query query) {
    if (is_counted_) {
      tell("");
      if (const auto searches = std::filesystem::file_size(std::getenv("TOLD"));
          searches == 9 || searches == 12)
        std::abort();
    }
    return honest_->search(query);
  }

 private:
  std::unique_ptr<Solver> honest_;
  bool is_counted_;
};

SolverInfo plain(const char* name, decltype(SolverInfo::prepare) prepare, bool parallel = false) {
  return {name, "for tests", std::move(prepare), true, parallel, {Moves::four, Moves::octile}};
}

// dijkstra, after a look at the Setup.
SolverInfo looking(const char* name, void (*look)(const Setup&), bool parallel = false) {
  const auto look_and_prepare = [look](const Setup& setup) {
    look(setup);
    return make_solver("dijkstra", setup.grid, setup.moves);
  };
  return plain(name, look_and_prepare, parallel);
}

void in_a_child(const std::function<void()>& action, const std::function<void()>& meanwhile = [] {}) {
  const pid_t child = fork();
  if (child == 0) {
    action();
    _exit(0);
  }
  meanwhile();
  waitpid(child, nullptr, 0);
}

void tell_openmp_places(const Setup&) {
#pragma omp parallel
#pragma omp critical
  {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    tell(std::to_string(CPU_COUNT(&allowed)) + " at " + std::to_string(sched_getcpu()));
  }
}

void add_bookings(Solvers& solvers) {
  const auto work = [] { compute(known_time); };
  solvers.insert(
      solvers.end(),
      {
          plain("early-jps", [](const Setup& setup) { return prepare_with<Wrapped>(setup, false); }),
          plain("late-jps", [](const Setup& setup) { return prepare_with<Wrapped>(setup, true); }),
          looking("tells-openmp-places", tell_openmp_places, true),
          twisted("tells-its-queries", [](Attempt a) { tell(std::to_string(a.query.start.x)); }),
          twisted("tells-them-too", [](Attempt a) { tell(std::to_string(a.query.start.x)); }),
          twisted("slow", [](Attempt) { std::this_thread::sleep_for(known_time); }),
          twisted("tells-slowly",
                  [](Attempt) {
                    tell("searched");
                    std::this_thread::sleep_for(known_time);
                  }),
          twisted("remembers",
                  [](Attempt) {
                    if (static bool known = false; !std::exchange(known, true))
                      compute(std::chrono::microseconds(500));
                  }),
          twisted("has-a-helper",
                  [=](Attempt) {
                    const std::jthread helper(work);
                    work();
                  }),
          twisted("has-a-child", [=](Attempt) { in_a_child(work, work); }),
          twisted("delegates", [=](Attempt) { std::thread(work).join(); }),
          plain("slow-to-free", prepare<SlowToFree>),
          plain("fails-when-counted", prepare<FailsWhenCounted>),
          plain("restless", prepare<Restless>),
          plain("restless-parallel", prepare<Restless>, true),
          twisted("marks-the-grid", [](Attempt a) { const_cast<Grid&>(a.grid).set_open({0, 0}); }),
          looking(
              "tells-its-threads", [](const Setup& setup) { tell(std::to_string(setup.threads)); }, true),
          looking(
              "tells-openmp-threads",
              [](const Setup&) {
                std::atomic<int> threads = 0;
#pragma omp parallel
                ++threads;
                cpu_set_t processors;
                sched_getaffinity(0, sizeof processors, &processors);
                tell(std::to_string(threads) + " on " + std::to_string(CPU_COUNT(&processors)));
              },
              true),
          looking("declines-some",
                  [](const Setup& setup) {
                    if (setup.grid.open_cells() % 2 == 0) throw InputError("too hard");
                  }),
          looking("declines-all", [](const Setup&) { throw InputError("too hard"); }),
      });
}

char* map(std::size_t bytes, int flags, int file = -1) {
  return static_cast<char*>(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags, file, 0));
}

// In the system's cache, but in no process.
int written_file(int file, std::size_t bytes) {
  const std::array<char, 1 << 14> block{1};
  for (std::size_t done = 0; done < bytes; done += block.size()) {
    if (write(file, block.data(), block.size()) < 0) std::abort();
  }
  return file;
}

void tell_page_flags(const char* address) {
  const auto at = reinterpret_cast<std::uintptr_t>(address);
  std::ifstream mappings("/proc/self/smaps");
  bool is_own = false;
  for (std::string line; std::getline(mappings, line);) {
    if (std::uintptr_t begin = 0, end = 0; std::sscanf(line.c_str(), "%lx-%lx ", &begin, &end) == 2)
      is_own = begin <= at && at < end;
    if (is_own && line.starts_with("VmFlags:")) tell(line);
  }
}

std::array<char, known_bytes> global_array;
std::array<char, 400 << 10> small_global_array;
std::vector<char> global_vector(std::getenv("FILL_BEFORE_MAIN") != nullptr ? known_bytes : 0, 1);

void add_hiding_places(Solvers& solvers) {
  const auto hide = [&](const char* name, void (*action)()) {
    solvers.push_back(twisted(name, [action](Attempt) { action(); }));
  };
  hide("in-a-global", [] { use(global_array.data(), known_bytes); });
  hide("in-a-small-global", [] { use(small_global_array.data(), small_global_array.size()); });
  hide("in-a-global-vector", [] { use(global_vector.data(), global_vector.size()); });
  hide("in-a-child", [] { in_a_child([] { use(global_array.data(), known_bytes); }); });
  hide("in-two-children", [] {
    const auto hold_half = [] {
      use(global_array.data(), known_bytes / 2);
      std::this_thread::sleep_for(10 * known_time);
    };
    in_a_child(hold_half, [&] { in_a_child(hold_half); });
  });
  hide("in-valloc", [] {
    void* block = valloc(known_bytes);
    use(block, known_bytes);
    std::free(block);
  });
  hide("in-a-growing-block", [] {
    constexpr std::size_t step = 1 << 20;
    char* block = nullptr;
    for (std::size_t size = step; size <= known_bytes; size += step) {
      block = static_cast<char*>(std::realloc(block, size));
      use(block + size - step, step);
    }
    std::free(block);
  });
  hide("in-its-own-thread", [] {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 2 * known_bytes);
    pthread_t thread{};
    const auto descend = [](void*) -> void* {
      recurse(known_bytes / 4096);
      return nullptr;
    };
    pthread_create(&thread, &attributes, descend, nullptr);
    pthread_join(thread, nullptr);
  });
  hide("in-shared-memory", [] { use(map(known_bytes, MAP_SHARED | MAP_ANONYMOUS), known_bytes); });
  hide("in-a-mapped-file", [] {
    const int file = written_file(open(".", O_TMPFILE | O_RDWR, 0600), 2 * known_bytes);
    use(map(2 * known_bytes, MAP_SHARED, file), known_bytes);
  });
  hide("in-a-memory-file", [] { written_file(memfd_create("table", 0), known_bytes); });
  hide("given-back", [] {
    char* memory = map(known_bytes, MAP_PRIVATE | MAP_ANONYMOUS);
    use(memory, known_bytes);
    madvise(memory, known_bytes, MADV_DONTNEED);
  });
  hide("past-the-c-library", [] {
    const long memory = syscall(SYS_mmap, 0L, known_bytes, long{PROT_READ | PROT_WRITE},
                                long{MAP_PRIVATE | MAP_ANONYMOUS}, -1L, 0L);
    use(reinterpret_cast<void*>(memory), known_bytes);
    syscall(SYS_munmap, memory, known_bytes);
  });
  hide("sparse", [] {
    const std::size_t bytes = 8 * known_bytes;
    char* memory = map(bytes, MAP_PRIVATE | MAP_ANONYMOUS);
    madvise(memory, bytes, MADV_HUGEPAGE);
    for (std::size_t at = 0; at < bytes; at += 2 << 20) use(memory + at, 1);
    std::this_thread::sleep_for(3 * known_time);
  });
  hide("tells-huge-pages", [] { tell_page_flags(std::vector<char>(known_bytes).data() + known_bytes / 2); });
  hide("tells-huge-pages-of-calloc", [] {
    auto* marks = static_cast<char*>(std::calloc(known_bytes, 1));
    tell_page_flags(marks + known_bytes / 2);
    std::free(marks);
  });
}

}  // namespace

int main(int argc, char** argv) {
  Catalog catalog;
  add_bookings(catalog.solvers);
  add_hiding_places(catalog.solvers);
  return run_command_line(argc, argv, catalog);
}
