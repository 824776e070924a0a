#include "mazebench/algorithms/support/detour_search.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench::inline algorithms {
namespace {

using Word = std::uint64_t;

// The lowest `count` bits, for any count.
Word low_bits(int count) { return count >= 64 ? ~Word{0} : (Word{1} << std::max(count, 0)) - 1; }

// Spreads each seed to the higher bits of its run in `free`. Adding a seed sends a carry along the run, which
// flips just those bits; a second seed in the run is flipped back, and so is put in again.
//   free   0111'1100
//   seeds  0001'0000
//   sum    1000'1100    free & ~sum = 0111'0000
Word spread_up(Word seeds, Word free) { return (free & ~(free + seeds)) | seeds; }

// No carry runs downwards. Instead each round doubles the reach: `free` becomes the cells that have so many
// free ones above them (Kogge and Stone).
Word spread_down(Word seeds, Word free) {
  for (int reach = 1; reach < 64; reach *= 2) {
    seeds |= free & seeds >> reach;
    free &= free >> reach;
  }
  return seeds;
}

}  // namespace

DetourSearch::DetourSearch(const Grid& grid)
    : grid_(grid),
      tiles_across_{grid.words_per_row(), (grid.height() + tile_side - 1) / tile_side},
      directory_(static_cast<std::size_t>(tiles_across_.x) * tiles_across_.y) {
  few_tiles_.reserve(std::min(few, directory_.size()));
}

void DetourSearch::forget() {
  for (std::size_t i = 0; i < tiles_used_; ++i) {
    const Point place = (i < few ? few_tiles_[i] : more_tiles_[i - few]).place;
    directory_[static_cast<std::size_t>(place.y) * tiles_across_.x + place.x] = nullptr;
  }
  tiles_used_ = 0;
  to_flood_.clear();
  flooded_.clear();
}

void DetourSearch::shrink() {
  forget();
  more_tiles_ = {};
}

DetourSearch::Tile& DetourSearch::load(Point place) {
  if (tiles_used_ < few && tiles_used_ == few_tiles_.size()) few_tiles_.emplace_back();
  if (tiles_used_ == few && more_tiles_.size() == 0) more_tiles_ = Buffer<Tile>(directory_.size() - few);
  Tile& tile = tiles_used_ < few ? few_tiles_[tiles_used_] : more_tiles_[tiles_used_ - few];
  ++tiles_used_;
  // The row below the grid is all wall.
  for (int y = 0; y < tile_side; ++y)
    tile.rows[y] = {grid_.row(std::min(place.y * tile_side + y, grid_.height()))[place.x], 0, 0};
  tile.entered_rows = tile.fresh_rows = 0;
  tile.place = place;
  return tile;
}

DetourSearch::Tile* DetourSearch::tile_at(Point place) {
  if (place.x < 0 || place.y < 0 || place.x >= tiles_across_.x || place.y >= tiles_across_.y) return nullptr;
  Tile*& tile = directory_[static_cast<std::size_t>(place.y) * tiles_across_.x + place.x];
  if (tile == nullptr) tile = &load(place);
  return tile;
}

DetourSearch::Sides DetourSearch::sides_of(const Tile& tile) const {
  const int goal_x = goal_.x - tile.place.x * tile_side;
  return {low_bits(goal_x), ~low_bits(goal_x + 1)};
}

inline bool DetourSearch::enter(Tile& tile, int y, Word cells) {
  cells &= tile.rows[y].free;
  tile.rows[y].mark |= cells;
  tile.entered_rows |= Word{cells != 0} << y;
  return cells != 0;
}

void DetourSearch::enter_row(Point place, int y, Word cells) {
  if (cells == 0) return;
  if (Tile* tile = tile_at(place); tile != nullptr && enter(*tile, y, cells)) to_flood_.push_back(tile);
}

void DetourSearch::enter_column(Point place, int x, Word rows) {
  Tile* const tile = rows == 0 ? nullptr : tile_at(place);
  if (tile == nullptr) return;
  bool entered = false;
  for (; rows != 0; rows &= rows - 1) entered |= enter(*tile, std::countr_zero(rows), Word{1} << x);
  if (entered) to_flood_.push_back(tile);
}

template <class AnyProbe>
void DetourSearch::flood(Tile& tile, AnyProbe& probe) {
  const Point corner = tile.place * tile_side;
  const Point goal = goal_ - corner;
  const auto [west_of_goal, east_of_goal] = sides_of(tile);
  const Word parity = level_ % 2 == 1 ? ~Word{0} : 0;
  constexpr std::size_t work_of_a_visit = 8;
  progress_.work += work_of_a_visit;
  if (tile.fresh_rows == 0) flooded_.push_back(&tile);

  // Where the flood leaves the tile.
  Word rows_to_east = 0;
  Word rows_to_west = 0;
  Word cells_to_south = 0;
  Word cells_to_north = 0;
  Word last_cells = 0;
  int last_y = 0;
  const auto flood_row = [&, west = west_of_goal, east = east_of_goal](int y) {
    Tile::Row& row = tile.rows[y];
    const Word seeds = row.mark & row.free;
    assert(seeds != 0);
    // Both floods may end in the goal's column.
    Word cells = spread_up(seeds & ~east, row.free & ~east);
    if (east != 0) cells |= spread_down(seeds & ~west, row.free & ~west);
    row = {row.free & ~cells, (row.mark & ~cells) | (parity & cells), row.fresh | cells};
    tile.entered_rows &= ~(Word{1} << y);
    tile.fresh_rows |= Word{1} << y;
    rows_to_east |= (cells & west) >> 63 << y;
    rows_to_west |= (cells & east & 1) << y;
    ++progress_.work;
    last_y = y;
    if constexpr (AnyProbe::counts) {
      if (probe.observer == nullptr) probe.count("expanded", std::popcount(cells));
      for (Word left = cells; left != 0 && probe.observer != nullptr; left &= left - 1)
        probe.expand(corner + Point{std::countr_zero(left), y});
    }
    return last_cells = cells;
  };
  for (const Word above = low_bits(goal.y); (tile.entered_rows & above) != 0;) {
    const int y = std::countr_zero(tile.entered_rows);
    const Word cells = flood_row(y);
    y + 1 < tile_side ? enter(tile, y + 1, cells) : cells_to_south = cells;
  }
  // From the bottom up, which ends with the goal's own row.
  while (tile.entered_rows != 0) {
    const int y = 63 - std::countl_zero(tile.entered_rows);
    const Word cells = flood_row(y);
    if (y > goal.y) y > 0 ? enter(tile, y - 1, cells) : cells_to_north = cells;
  }
  const int last_x = goal.x > 0 ? 63 - std::countl_zero(last_cells) : std::countr_zero(last_cells);
  progress_.nearest = std::min(progress_.nearest, manhattan(goal - Point{last_x, last_y}));

  const auto leave_sideways = [&] {
    enter_column(tile.place + Point{1, 0}, 0, rows_to_east);
    enter_column(tile.place - Point{1, 0}, tile_side - 1, rows_to_west);
  };
  // The last one pushed comes first. Taking the longer way first keeps both ways open for as long as
  // possible.
  const bool is_further_sideways = std::abs(goal.x - tile_side / 2) > std::abs(goal.y - tile_side / 2);
  if (!is_further_sideways) leave_sideways();
  enter_row(tile.place + Point{0, 1}, 0, cells_to_south);
  enter_row(tile.place - Point{0, 1}, tile_side - 1, cells_to_north);
  if (is_further_sideways) leave_sideways();
}

// The finished level has taken every step towards the goal, so any free neighbour of it is one step away.
void DetourSearch::step_away(Tile& tile) {
  Word rows_to_east = 0;
  Word rows_to_west = 0;
  for (Word rows = std::exchange(tile.fresh_rows, 0); rows != 0; rows &= rows - 1) {
    const int y = std::countr_zero(rows);
    const Word cells = std::exchange(tile.rows[y].fresh, 0);
    enter(tile, y, cells << 1 | cells >> 1);
    y > 0 ? void(enter(tile, y - 1, cells)) : enter_row(tile.place - Point{0, 1}, tile_side - 1, cells);
    y + 1 < tile_side ? void(enter(tile, y + 1, cells)) : enter_row(tile.place + Point{0, 1}, 0, cells);
    rows_to_east |= cells >> 63 << y;
    rows_to_west |= (cells & 1) << y;
  }
  enter_column(tile.place + Point{1, 0}, 0, rows_to_east);
  enter_column(tile.place - Point{1, 0}, tile_side - 1, rows_to_west);
  if (tile.entered_rows != 0) to_flood_.push_back(&tile);
}

// False if nothing is left to reach.
bool DetourSearch::begin_next_level() {
  assert(to_flood_.empty());
  for (Tile* tile : flooded_) step_away(*tile);
  flooded_.clear();
  ++level_;
  if (to_flood_.empty()) return false;
  // The tile nearest to the goal goes first, in case this level is the last.
  const auto distance = [&](const Tile* tile) {
    return manhattan(tile->place - Point{goal_.x / tile_side, goal_.y / tile_side});
  };
  const auto is_nearer = [&](const Tile* a, const Tile* b) { return distance(a) < distance(b); };
  std::swap(*std::min_element(to_flood_.begin(), to_flood_.end(), is_nearer), to_flood_.back());
  return true;
}

inline bool DetourSearch::is_reached(Point cell) const {
  if (!grid_.is_open(cell)) return false;
  const Tile* tile = directory_[static_cast<std::size_t>(cell.y >> 6) * tiles_across_.x + (cell.x >> 6)];
  return tile != nullptr && (tile->rows[cell.y & 63].free >> (cell.x & 63) & 1) == 0;
}

// A reached neighbour is one step nearer to the start or one step further. If it is nearer, the step from it
// either was towards the goal and kept the level, or was away and changed it. So the level's parity tells
// which it is.
Path DetourSearch::walk_back(Point start) const {
  const std::size_t steps = manhattan(goal_ - start) + 2 * level_;
  Path path = reserve_path(steps + 1);
  path.resize(steps + 1);
  Point cell = path.back() = goal_;
  bool is_odd = level_ % 2 == 1;
  unsigned direction = 0;
  for (std::size_t place = steps; place-- > 0;) {
    // Going on straight is tried first, which the processor predicts best.
    for (;; direction = (direction + 1) % 4) {
      const Point next = cell + all_steps[direction];
      if (!is_reached(next)) continue;
      const Tile& tile = *directory_[static_cast<std::size_t>(next.y >> 6) * tiles_across_.x + (next.x >> 6)];
      const bool next_is_odd = (tile.rows[next.y & 63].mark >> (next.x & 63) & 1) != 0;
      if ((next_is_odd == is_odd) != (manhattan(goal_ - next) > manhattan(goal_ - cell))) continue;
      path[place] = cell = next;
      is_odd = next_is_odd;
      break;
    }
  }
  assert(cell == start);
  return path;
}

// Straight to the corner and straight on to the goal, unless a wall is in the way.
template <class AnyProbe>
std::optional<Path> DetourSearch::way_round(Point corner, Query query, AnyProbe& probe) {
  const auto walk = [&](const auto& goes_on) {
    Point cell = query.start;
    for (const Point end : {corner, query.goal}) {
      for (const Point step = sign_of(end - cell); cell != end;) {
        if (!goes_on(cell = cell + step)) return false;
      }
    }
    return true;
  };
  if (!walk([&](Point cell) { return grid_.is_open(cell); })) return std::nullopt;
  Path path = reserve_path(manhattan(query.goal - query.start) + 1);
  path.push_back(query.start);
  walk([&](Point cell) {
    path.push_back(cell);
    return true;
  });
  for (const Point cell : path) probe.expand(cell);
  progress_.work = path.size();
  return path;
}

template <class AnyProbe>
std::optional<Path> DetourSearch::search(Query query, AnyProbe& probe, const Patience& goes_on) {
  constexpr std::size_t work_between_questions = 256;
  forget();
  goal_ = query.goal;
  level_ = 0;
  progress_ = {0, manhattan(query.goal - query.start)};
  for (const Point corner : {Point{query.goal.x, query.start.y}, Point{query.start.x, query.goal.y}}) {
    if (std::optional<Path> path = way_round(corner, query, probe)) return path;
  }
  enter_row({query.start.x / tile_side, query.start.y / tile_side}, query.start.y % tile_side,
            Word{1} << query.start.x % tile_side);
  const Point goal_place{goal_.x / tile_side, goal_.y / tile_side};
  for (std::size_t next_question = work_between_questions; !to_flood_.empty() || begin_next_level();) {
    Tile& tile = *to_flood_.back();
    to_flood_.pop_back();
    if (tile.entered_rows == 0) continue;
    flood(tile, probe);
    if (tile.place == goal_place && is_reached(goal_)) return walk_back(query.start);
    if (progress_.work < next_question) continue;
    if (goes_on && !goes_on(progress_)) return std::nullopt;
    next_question = progress_.work + work_between_questions;
  }
  return Path{};
}

template std::optional<Path> DetourSearch::search(Query, NoProbe&, const Patience&);
template std::optional<Path> DetourSearch::search(Query, Probe&, const Patience&);

}  // namespace mazebench::inline algorithms
