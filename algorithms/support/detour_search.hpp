// Returns a shortest path under moves 4, by Hadlock's search by detours, a word at a time.
//
// Every step goes towards the goal or away from it, so a path's length is the Manhattan distance plus twice
// its steps away. Level d is the set of cells that d such steps reach and fewer do not. The search floods a
// level by steps towards the goal, takes one step away from all of it, and floods again. It is A* with its
// ties taken 64 at a time.
//
// The grid is cut into tiles of 64 rows of one word, which are loaded as the search reaches them. Within a
// tile the rows are taken in the order that leads to the goal, so one pass floods it. Tiles are taken depth
// first, so the last level heads for the goal and leaves most of its cells alone. Before any tile is
// loaded, the two ways with a single turn are tried, which the first wall ends.
//
// F. O. Hadlock, "A shortest path algorithm for grid graphs", Networks 7 (1977), 323-334.
#pragma once

#include <functional>

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/algorithms/solver.hpp"

namespace mazebench::inline algorithms {

class DetourSearch {
 public:
  struct Progress {
    std::size_t work = 0;  // the words flooded so far, and a few more for each visit to a tile
    int nearest = 0;       // how near to the goal the search has come, give or take a word
  };
  // Asked now and then whether the search may go on.
  using Patience = std::function<bool(Progress)>;

  explicit DetourSearch(const Grid& grid);

  // Returns nothing if the patience ran out. AnyProbe is Probe or NoProbe.
  template <class AnyProbe>
  std::optional<Path> search(Query query, AnyProbe& probe, const Patience& goes_on = {});

  Progress progress() const { return progress_; }
  // Gives back the memory of a large search.
  void shrink();

 private:
  using Word = std::uint64_t;
  static constexpr int tile_side = 64;

  // Bit x of word y is cell x,y of the tile.
  struct Tile {
    struct Row {
      Word free;  // open, and not yet reached
      // For a free cell: the current level enters here. For a reached one: its level is odd.
      Word mark;
      Word fresh;  // reached by the current level
    };
    std::array<Row, tile_side> rows;
    Word entered_rows;  // bit y is set if row y has a free, marked cell
    Word fresh_rows;
    Point place;  // counted in tiles
  };

  // The cells of a tile's rows from which a step east, or west, is towards the goal.
  struct Sides {
    Word west_of_goal;
    Word east_of_goal;
  };

  template <class AnyProbe>
  std::optional<Path> way_round(Point corner, Query query, AnyProbe& probe);
  void forget();
  Tile& load(Point place);
  // Null outside the grid.
  Tile* tile_at(Point place);
  Sides sides_of(const Tile& tile) const;

  // Marks the free ones among these cells as entered, and says whether there were any.
  static bool enter(Tile& tile, int y, Word cells);
  void enter_row(Point place, int y, Word cells);
  void enter_column(Point place, int x, Word rows);

  template <class AnyProbe>
  void flood(Tile& tile, AnyProbe& probe);
  void step_away(Tile& tile);
  bool begin_next_level();
  bool is_reached(Point cell) const;
  Path walk_back(Point start) const;

  const Grid& grid_;
  Point tiles_across_;
  std::vector<Tile*> directory_;
  // Most searches need few tiles, and must not pay for a huge page.
  static constexpr std::size_t few = 80;
  std::vector<Tile> few_tiles_;  // it never outgrows its first room, so tiles stay in place
  Buffer<Tile> more_tiles_;
  std::size_t tiles_used_ = 0;

  Point goal_;
  std::size_t level_ = 0;
  Progress progress_;
  std::vector<Tile*> to_flood_;  // a stack; a tile may be on it twice
  std::vector<Tile*> flooded_;   // by the current level
};

}  // namespace mazebench::inline algorithms
