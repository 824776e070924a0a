// Test solvers that solve rightly and then do something of their own. They use only the installed headers.
#pragma once

#include <mazebench/bench/command_line.hpp>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <fstream>
#include <utility>

namespace mazebench {

inline constexpr std::size_t known_bytes = 64 << 20;
inline constexpr auto known_time = std::chrono::milliseconds(30);

// What a test solver may use and change in one search.
struct Attempt {
  const Grid& grid;
  Query query;
  Path& path;  // the right answer
  int earlier_searches;
};

using Twist = std::function<void(Attempt)>;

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

inline SolverInfo twisted(const char* name, const Twist& twist, bool parallel = false) {
  return {
      .name = name,
      .summary = "for tests",
      .prepare = [twist](const Setup& setup) { return prepare_with<Twisted>(setup, twist); },
      .shortest = true,
      .parallel = parallel,
      .moves = {Moves::four, Moves::octile},
      .parameters = {{"only", "the start column that is affected", Parameter::Kind::integer, -1, -1, 1000}}};
}

// Adds this process to the file "waiters", and works for as long as the file "hold" is there.
inline void work_while_held() {
  std::ofstream("waiters", std::ios::app) << getpid() << '\n';
  while (access("hold", F_OK) == 0) {
  }
}

inline void use(void* memory, std::size_t bytes) {
  std::memset(memory, 1, bytes);
  asm volatile("" : : "r"(memory) : "memory");
}

// Each frame is 4 KiB, and a few bytes more.
[[gnu::noinline]] inline void recurse(std::size_t frames) {
  std::array<char, 4096> frame;
  use(frame.data(), frame.size());
  if (frames > 1) recurse(frames - 1);
  use(frame.data(), 1);
}

}  // namespace mazebench
