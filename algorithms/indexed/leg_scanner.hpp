// Finds the corners that a cell reaches by one leg. It walks along each diagonal, and from each cell of it
// looks down the two straight lines, a word of cells at a time.
//
//   . . . . c #      The lines from the cell @ and from its diagonal, in one quadrant.
//   . | / - - -      Each ends at a wall or at its first stop.
//   | / - - c .
//   @ - - - - #
#pragma once

#include <climits>

#include "mazebench/algorithms/indexed/corners.hpp"
#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/algorithms/support/jump_planes.hpp"

namespace mazebench::inline algorithms {

class LegScanner {
 public:
  // With corners as the stops, a scan finds those that are directly reachable. Without, it finds the jump
  // points: the corners at which a leg has just passed a wall. They are fewer, but moves 8 has other ones.
  LegScanner(const Grid& grid, Moves moves, const Corners* stops);

  // Whether the leg with its diagonal steps first is free.
  bool has_free_leg(Point from, Point to) const;

  // Calls found(corner) once for each. The cell must be open.
  void scan(Point from, auto&& found) const {
    flags_.empty() ? scan_directly(from, found) : scan_jump_points(from, found);
  }

 private:
  using Place = JumpPlane::Place;
  // In a cell's flags, bit h says that the line with heading h leads to a jump point.
  static constexpr unsigned open_flag = 16;

  void set_flags(const Grid& grid);
  std::ptrdiff_t flag_offset(Point step) const { return step.y * flags_in_row_ + step.x; }
  std::ptrdiff_t flag_place(Point cell) const { return flag_offset(cell + Point{1, 1}); }

  // Most lines end at a wall, and the flags pass over those without a look.
  void scan_jump_points(Point from, auto& found) const {
    const auto follow = [&](Point cell, unsigned flags, unsigned heading) __attribute__((always_inline)) {
      if ((flags >> heading & 1) == 0) return;
      found(cell + all_steps[heading] * planes_[heading].steps_to_stop(planes_[heading].place(cell)));
    };
    const std::uint8_t* const origin = &flags_[flag_place(from)];
    for (unsigned one = 0; one < 4; ++one) {
      const unsigned other = (one + 1) % 4;
      follow(from, *origin, one);
      const std::ptrdiff_t ahead = flag_offset(all_steps[one]);
      const std::ptrdiff_t aside = flag_offset(all_steps[other]);
      const unsigned lines = 1U << one | 1U << other;
      int steps = 1;
      for (const std::uint8_t* at = origin; (at[ahead] & at[aside] & at[ahead + aside] & open_flag) != 0;
           ++steps) {
        at += ahead + aside;
        if ((*at & lines) == 0) continue;
        const Point cell = from + (all_steps[one] + all_steps[other]) * steps;
        follow(cell, *at, one);
        follow(cell, *at, other);
      }
    }
  }

  bool can_go_diagonally(unsigned one, Place in_one, unsigned other, Place in_other) const {
    return cuts_corners_ ||
           (int{planes_[one].is_open(in_one + 1)} & int{planes_[other].is_open(in_other + 1)}) != 0;
  }

  void scan_directly(Point from, auto& found) const {
    std::array<int, 4> free_steps{};
    for (unsigned heading = 0; heading < 4; ++heading) {
      free_steps[heading] = INT_MAX;
      scan_line(from, heading, planes_[heading].place(from), free_steps[heading], found);
    }
    for (unsigned one = 0; one < 4; ++one) scan_quadrant(from, one, (one + 1) % 4, free_steps, found);
  }

  // What lies further out than the nearest stop of an earlier line is not directly reachable, so `most` only
  // shrinks.
  [[gnu::always_inline]] void scan_line(Point from, unsigned heading, Place place, int& most,
                                        auto& found) const {
    const int steps = planes_[heading].steps_to_stop(place, most);
    if (steps > most) return;
    most = steps - 1;
    if (planes_[heading].is_open(place + steps)) found(from + all_steps[heading] * steps);
  }

  [[gnu::always_inline]] void scan_quadrant(Point cell, unsigned one, unsigned other, std::array<int, 4> most,
                                            auto& found) const {
    const Point step = all_steps[one] + all_steps[other];
    const Place one_step = planes_[one].offset(step);
    const Place other_step = planes_[other].offset(step);
    Place in_one = planes_[one].place(cell);
    Place in_other = planes_[other].place(cell);
    while (can_go_diagonally(one, in_one, other, in_other)) {
      cell = cell + step;
      in_one += one_step;
      in_other += other_step;
      if (!planes_[one].is_open(in_one)) return;
      if (planes_[one].is_stop(in_one)) return found(cell);
      scan_line(cell, one, in_one, most[one], found);
      scan_line(cell, other, in_other, most[other], found);
    }
  }

  Buffer<std::uint64_t> memory_;
  std::array<JumpPlane, 4> planes_;
  bool cuts_corners_;
  // Only for jump points. They have a border of walls.
  std::vector<std::uint8_t> flags_;
  std::ptrdiff_t flags_in_row_ = 0;
};

}  // namespace mazebench::inline algorithms
