#include "mazebench/bench/verify/answer.hpp"

#include "mazebench/common/text.hpp"
#include "mazebench/grid/task_traits.hpp"

namespace mazebench::bench {

// Is u < r sqrt 2? Squaring with the signs kept decides it, and a long double holds the square of 32 bits.
bool operator<(Length a, Length b) {
  const auto signed_square = [](long double n) { return n * std::abs(n); };
  return signed_square(a.straight - b.straight) < 2 * signed_square(b.root_two - a.root_two);
}

double tolerance_of(const GridProblem& problem) {
  const bool has_roots = rules_of(problem.moves).is_euclidean;
  const bool is_exact =
      has_roots ? problem.costs.empty() && traits_of(problem.task).counts_steps : problem.costs.are_whole();
  return is_exact ? 0 : 1e-9;
}

std::string answer_fault(Answer given, Answer optimal, double bound, double tolerance) {
  const double length = given.length.value();
  const double least = optimal.length.value();
  if (!given.is_found())
    return optimal.is_found() ? fmt::format("it found no path, but there is one of length {:.10g}", least)
                              : "";
  const bool is_optimal = given.length == optimal.length || std::abs(length - least) < tolerance * length;
  if (is_optimal && given.reached == optimal.reached) return "";
  if (optimal.reached > 0) {
    return fmt::format(
        "its field has {} cells and reaches {:.12g}, but the true one has {} and reaches {:.12g}",
        given.reached, length, optimal.reached, least);
  }
  if (given.length < optimal.length) throw std::logic_error("a legal path beats the reference search");
  if (std::isinf(bound)) return "";
  if (bound == 1)
    return fmt::format("its path has length {:.12g}, but the shortest has {:.12g}", length, least);
  // A bound such as 1.1 is itself rounded.
  if (length <= bound * least * (1 + std::max(tolerance, 1e-12))) return "";
  return fmt::format(
      "its path has length {:.12g}, which is more than its bound of {} times the shortest, {:.12g}", length,
      bound, least);
}

}  // namespace mazebench::bench
