// The layout that the textbook searches share: one byte a cell, padded so that no step needs a bounds check.
#pragma once

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench::inline algorithms {

using Cell = std::uint32_t;

// A visited cell holds its search's mark plus the direction by which it was entered. Marks rise from search
// to search and walls are above them all, so `byte < mark` means "open and not yet visited", and nothing
// is cleared between searches.
class CellMap {
 public:
  static constexpr std::uint8_t wall = 0xfe;
  static constexpr std::uint8_t outside = 0xff;
  static constexpr std::uint8_t direction_bits = 7;
  static constexpr std::uint8_t mark_step = 8;

  explicit CellMap(const Grid& grid);

  // The first of `count` fresh marks, mark_step apart.
  std::uint8_t begin_search(int count = 1);
  // Bounds where a search left marks, so that reusing marks does not cost the whole area.
  void end_search(Point source, std::size_t reach) { touched_.push_back({source, reach}); }

  std::uint8_t* bytes() { return bytes_.data(); }
  Cell cell(Point p) const { return (p.y + 1) * stride_ + p.x + 1; }
  Point point(Cell cell) const {
    return {static_cast<int>(cell % stride_) - 1, static_cast<int>(cell / stride_) - 1};
  }
  // Adding it wraps round, which subtracts.
  Cell offset(Point step) const { return step.y * stride_ + step.x; }
  // For all_steps.
  std::array<Cell, 8> offsets() const;

  // The steps from `cell` back to `source`, along the directions in the marks.
  Trail trail_back(Cell cell, Cell source) const;
  Path path_to(Point goal, Point start) const;

 private:
  struct Touched {
    Point source;
    std::size_t reach;
  };

  void load(int y, int first_x, int end_x);
  void erase_marks();

  const Grid& grid_;
  Cell stride_;
  Buffer<std::uint8_t> bytes_;
  int next_mark_ = mark_step;
  std::vector<Touched> touched_;
};

// Calls the action with the number of directions as a compile-time constant, so that loops over them unroll.
template <class Action>
auto with_directions(Moves moves, Action action) {
  return rules_of(moves).has_diagonals ? action(std::integral_constant<unsigned, 8>{})
                                       : action(std::integral_constant<unsigned, 4>{});
}

}  // namespace mazebench::inline algorithms
