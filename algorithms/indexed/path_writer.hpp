// Writes a path of known length from legs and from stored runs of cells, a block of cells at a time.
#pragma once

#include "mazebench/algorithms/support/costs.hpp"

namespace mazebench::inline algorithms {

// A cell's coordinates modulo 2^16. The differences between near cells are right on a grid of any size.
struct StoredCell {
  std::uint16_t x;
  std::uint16_t y;
};

inline std::uint32_t leg_steps(Point apart, Moves moves) {
  return rules_of(moves).has_diagonals ? std::max(std::abs(apart.x), std::abs(apart.y)) : manhattan(apart);
}

class PathWriter {
 public:
  // Whole blocks are read and written, so stored cells need so many spare ones at each end.
  static constexpr std::uint32_t block = 8;

  PathWriter(Point start, std::size_t steps, Moves moves);

  // Goes `apart` further, with the diagonal steps first.
  void add_leg(Point apart);
  // Goes on as the stored cells do from `here`, towards higher or lower addresses.
  void add_stored(const StoredCell* here, std::uint32_t steps, bool ascends);

  Path finish() &&;

 private:
  // Returns where the next cell goes, with room for `steps` and a block more.
  Point* extend(std::uint32_t steps);
  void add_run(Point first_step, Point second_step, std::uint32_t steps);

  Path path_;
  std::size_t written_ = 1;
  Point last_;
  bool has_diagonals_;
};

}  // namespace mazebench::inline algorithms
