// Judges answers. Nothing here shares search code with a solver.
#pragma once

#include <functional>
#include <numbers>

#include "mazebench/grid/grid.hpp"

namespace mazebench::bench {

// Counting the two kinds of step keeps lengths exact.
struct Length {
  std::int64_t unit_steps = 0;
  std::int64_t root_two_steps = 0;

  double value() const {
    return static_cast<double>(unit_steps) + std::numbers::sqrt2 * static_cast<double>(root_two_steps);
  }
  friend bool operator==(Length, Length) = default;
  friend bool operator<(Length a, Length b);
};

// Empty for "no path".
using Answer = std::optional<Length>;

inline std::optional<double> length_of(Answer answer) {
  return answer ? std::optional(answer->value()) : std::nullopt;
}

struct CheckedPath {
  Answer answer;
  std::string fault;  // empty if the path is legal
};

// Checks the ends and every step.
CheckedPath check_path(const Grid& grid, Moves moves, Query query, const Path& path);

// The shortest length, by a plain search.
Answer reference_answer(const Grid& grid, Moves moves, Query query);

// What is wrong with a legal path's answer; empty if nothing is. It may be `bound` times as long as the
// shortest.
std::string answer_fault(Answer given, Answer optimal, double bound);

// Shows `visit` each level of a breadth-first search, until it returns false.
void for_each_level(const Grid& grid, Moves moves, Point start,
                    const std::function<bool(const Path&)>& visit);

}  // namespace mazebench::bench
