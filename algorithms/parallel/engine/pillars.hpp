// Finds the pillars of a maze: in most, every second cell of every second row is a wall.
//
// A cell beside a pillar can only link two rooms, so the rooms alone need be nodes: a quarter of the cells.
// An open pillar is a flaw.
//
//   P L P      P  pillar
//   L R L      L  link, open or wall
//   P L P      R  room
#pragma once

#include <atomic>

#include "mazebench/algorithms/parallel/engine/band_grid.hpp"
#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::inline algorithms {

// Where the nodes are among the cells.
struct NodeLayout {
  Point origin;
  int pitch = 1;  // 2 if the nodes are rooms, and 1 if every cell is one

  Point cell(Point node) const { return origin + node * pitch; }
  // Of a cell that holds a node.
  Point node(Point cell) const { return {cell.x >> (pitch - 1), cell.y >> (pitch - 1)}; }
  bool has_node_at(Point cell) const {
    return (((cell.x ^ origin.x) | (cell.y ^ origin.y)) & (pitch - 1)) == 0;
  }
};

// The layout with the fewest flaws in a sample of rows, if at most this share of its pillars are open there.
std::optional<NodeLayout> guess_rooms(const Grid& grid, const Bands& columns, const Bands& rows,
                                      double most_flaws);

// Adds the open pillars in these rows, in reading order.
void add_flaws(const BandGrid& grid, NodeLayout layout, int first_row, int end_row,
               std::vector<Point>& flaws);

// All the open pillars in reading order, or nothing if they are more than `most`.
std::optional<std::vector<Point>> find_flaws(const BandGrid& grid, NodeLayout layout, std::size_t most,
                                             auto& probe) {
  constexpr int piece_rows = 256;
  std::vector<std::vector<Point>> pieces((grid.height() + piece_rows - 1) / piece_rows);
  std::atomic<std::size_t> found = 0;
  constexpr std::size_t words_in_a_step = 8;
  const bool worth_threads =
      is_worth_threads(std::size_t{1} * grid.height() * grid.words_per_row() / words_in_a_step);
  for_each_piece("scan", grid.height(), piece_rows, worth_threads, probe, [&](int begin, int end, auto& own) {
    std::vector<Point>& flaws = pieces[begin / piece_rows];
    for (int y = begin; y < end && found + flaws.size() <= most; y += 2)
      add_flaws(grid, layout, y, std::min(y + 2, end), flaws);
    found += flaws.size();
    own.add_work((end - begin) * grid.words_per_row() / words_in_a_step);
  });
  if (found > most) return std::nullopt;
  std::vector<Point> flaws;
  for (const std::vector<Point>& piece : pieces) flaws.insert(flaws.end(), piece.begin(), piece.end());
  return flaws;
}

// Rooms if every pillar is a wall, and else cells. It reads half the rows if so, and a sample if not.
NodeLayout flawless_layout(const Grid& grid, Probe* probe);

// Whether two open links touch at the corner of a closed room, where only moves 8 can pass.
bool has_diagonal_gap(const BandGrid& grid, NodeLayout layout);

}  // namespace mazebench::inline algorithms
