#include "mazebench/algorithms/indexed/leg_scanner.hpp"

namespace mazebench::inline algorithms {

LegScanner::LegScanner(const Grid& grid, Moves moves, const Corners* stops)
    : planes_(JumpPlane::of(grid, memory_, stops != nullptr ? &stops->marks() : nullptr)),
      cuts_corners_(rules_of(moves).cuts_corners) {
  if (stops == nullptr) set_flags(grid);
}

void LegScanner::set_flags(const Grid& grid) {
  // With 64 k + 2, a diagonal does not keep to a few of the cache's sets.
  flags_in_row_ = 64 * std::ptrdiff_t{grid.words_per_row()} + 2;
  flags_.resize(flags_in_row_ * (grid.height() + 2));
  for (int y = 0; y < grid.height(); ++y) {
    std::uint8_t* const row = &flags_[flag_place({0, y})];
    for (int x = 0; x < grid.width(); ++x) row[x] = (grid.row(y)[x / 64] >> x % 64 & 1) * open_flag;
  }
  for (const Point corner : Corners(grid, Moves::octile).cells()) {
    for (unsigned heading = 0; heading < 4; ++heading) {
      const JumpPlane& plane = planes_[heading];
      Place place = plane.place(corner);
      if (!plane.is_stop(place)) continue;
      // Back to the stop before it, which is a wall or leads here too.
      std::uint8_t* at = &flags_[flag_place(corner)];
      do {
        at -= flag_offset(all_steps[heading]);
        *at |= 1U << heading;
      } while ((*at & open_flag) != 0 && !plane.is_stop(--place));
    }
  }
}

bool LegScanner::has_free_leg(Point from, Point to) const {
  const Point apart = to - from;
  const unsigned across = apart.x > 0 ? 1 : 3;
  const unsigned down = apart.y > 0 ? 2 : 0;
  const int diagonals = std::min(std::abs(apart.x), std::abs(apart.y));
  const int straights = std::max(std::abs(apart.x), std::abs(apart.y)) - diagonals;
  // The straight part is tested a word at a time, so it goes first.
  const JumpPlane& along = planes_[std::abs(apart.x) > diagonals ? across : down];
  if (!along.is_open_for(along.place(to) - straights, straights)) return false;

  const Point step = sign_of(apart);
  Place in_across = planes_[across].place(from);
  Place in_down = planes_[down].place(from);
  for (int i = 0; i < diagonals; ++i) {
    if (!can_go_diagonally(across, in_across, down, in_down)) return false;
    in_across += planes_[across].offset(step);
    in_down += planes_[down].offset(step);
    if (!planes_[across].is_open(in_across)) return false;
  }
  return true;
}

}  // namespace mazebench::inline algorithms
