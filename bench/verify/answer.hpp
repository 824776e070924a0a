// What a reply to a query comes to, and how it is held against the right one.
#pragma once

#include <cmath>
#include <numbers>
#include <optional>
#include <string>

#include "mazebench/grid/problem.hpp"

namespace mazebench::bench {

// Summing the two kinds of step apart keeps a length exact, as long as the costs are whole.
struct Length {
  double straight = 0;
  double root_two = 0;

  double value() const { return straight + std::numbers::sqrt2 * root_two; }
  friend bool operator==(Length, Length) = default;
  friend bool operator<(Length a, Length b);
};

struct Answer {
  // Of the path, or the greatest distance in a field. Infinite for "no path".
  Length length{HUGE_VAL};
  std::uint32_t reached = 0;  // the cells of a field
  std::uint32_t goal = 0;     // the place among the problem's goals of the one that was reached

  bool is_found() const { return length.straight < HUGE_VAL; }
  std::optional<double> value() const { return is_found() ? std::optional(length.value()) : std::nullopt; }
};

struct Checked {
  Answer answer{};
  std::string fault{};  // empty if the reply is legal
};

// The share by which two lengths may differ and be the same. It is 0 where they are exact.
double tolerance_of(const GridProblem& problem);

// What is wrong with a legal reply's answer; empty if nothing is. A path may be `bound` times as long as the
// shortest.
std::string answer_fault(Answer given, Answer optimal, double bound, double tolerance = 0);

}  // namespace mazebench::bench
