// The words that every part shares: points, queries, paths, movement rules and the grid.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "mazebench/common/input_error.hpp"
#include "mazebench/grid/cell_costs.hpp"

namespace mazebench {

struct Query {
  Point start;
  Point goal;

  friend constexpr bool operator==(Query, Query) = default;
};

// Every cell from the start to the goal, both included. Empty means that there is no path.
using Path = std::vector<Point>;

enum class Moves : std::uint8_t {
  four,
  eight,   // every step costs 1, and corners may be cut
  octile,  // a diagonal costs sqrt 2 and needs both side cells open
};

// What a movement rule allows. Code that serves every rule asks this, so that a new one cannot slip past it.
struct MoveRules {
  bool has_diagonals;
  bool cuts_corners;  // a diagonal needs only its two ends open
  bool is_euclidean;  // a diagonal is sqrt 2 long
};

constexpr MoveRules rules_of(Moves moves) {
  switch (moves) {
    case Moves::four:
      break;
    case Moves::eight:
      return {.has_diagonals = true, .cuts_corners = true, .is_euclidean = false};
    case Moves::octile:
      return {.has_diagonals = true, .cuts_corners = false, .is_euclidean = true};
  }
  return {};
}

std::string_view to_string(Moves moves);
Moves parse_moves(std::string_view text);

// North, east, south, west; then north-east, south-east, south-west, north-west.
// Flipping bit 1 of an index gives the opposite step.
inline constexpr std::array<Point, 8> all_steps{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

constexpr std::span<const Point> steps_of(Moves moves) {
  return {all_steps.data(), rules_of(moves).has_diagonals ? 8U : 4U};
}

// Width x height cells, one bit each. Outside is wall.
class Grid {
 public:
  // Within these limits a cell's index fits 32 bits, padding included.
  static constexpr std::int64_t max_side = 4'000'000;
  static constexpr std::int64_t max_cells = 3'000'000'000;

  // Throws InputError for a size of 0 or past the limits.
  static void check_size(std::int64_t width, std::int64_t height);

  Grid() = default;
  // All wall.
  Grid(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  std::int64_t cells() const { return std::int64_t{width_} * height_; }

  // Its place among all cells, row by row.
  std::size_t index_of(Point p) const { return static_cast<std::size_t>(p.y) * width_ + p.x; }

  bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < width_ && p.y < height_; }
  bool is_open(Point p) const { return contains(p) && ((row(p.y)[p.x >> 6] >> (p.x & 63)) & 1) != 0; }

  // The point must be inside the grid.
  void set_open(Point p, bool open = true) {
    std::uint64_t& word = row(p.y)[p.x >> 6];
    word = (word & ~(std::uint64_t{1} << (p.x & 63))) | (std::uint64_t{open} << (p.x & 63));
  }

  // Whether one of steps_of(moves) may be taken from an open cell.
  bool can_step(Point from, Point step, Moves moves) const {
    if (!is_open(from + step)) return false;
    return !rules_of(moves).has_diagonals || rules_of(moves).cuts_corners ||
           (is_open({from.x + step.x, from.y}) && is_open({from.x, from.y + step.y}));
  }

  // Cell x is bit x % 64 of word x / 64, set if open. Rows -1 and height(), and words -1 and
  // words_per_row() of each row, can be read. They and the bits past the width must stay zero.
  const std::uint64_t* row(int y) const { return words_.data() + row_offset(y); }
  std::uint64_t* row(int y) { return words_.data() + row_offset(y); }
  int words_per_row() const { return (width_ + 63) / 64; }

  std::int64_t open_cells() const;
  // 16 hexadecimal digits that depend on the size and the cells alone.
  std::string hash() const;

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  std::ptrdiff_t row_offset(int y) const { return 1 + std::ptrdiff_t{y + 1} * (words_per_row() + 1); }

  int width_ = 0;
  int height_ = 0;
  std::vector<std::uint64_t> words_;
};

// A grid with the cells that its file or its generator marks as start and goal, if any.
struct Maze {
  Grid grid;
  std::vector<Point> starts{};
  std::vector<Point> goals{};
  // The cells of each gap in the outer wall, where a reader has found that wall. All are in reading order.
  std::vector<std::vector<Point>> openings{};
  // Floor cells whose symbol stands nowhere else in the file, so that they may be meant as the ends.
  std::vector<Point> unread_marks{};
  // Open where a picture's margin was read as wall. Empty if it has none.
  Grid margin{};
  CellCosts costs{};
};

}  // namespace mazebench
