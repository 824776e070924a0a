// A grid seen as rooms with walls between them. Room x,y is cell 2x+1,2y+1.
#pragma once

#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::generators {

inline constexpr Point north = all_steps[0];
inline constexpr Point east = all_steps[1];
inline constexpr Point south = all_steps[2];

class RoomLattice {
 public:
  explicit RoomLattice(Grid& grid) : grid_(grid) {}

  int columns() const { return (grid_.width() - 1) / 2; }
  int rows() const { return (grid_.height() - 1) / 2; }
  std::uint32_t count() const { return static_cast<std::uint32_t>(columns()) * rows(); }
  std::uint32_t index(Point room) const { return static_cast<std::uint32_t>(room.y) * columns() + room.x; }
  Point room(std::uint32_t index) const {
    return {static_cast<int>(index % columns()), static_cast<int>(index / columns())};
  }
  bool contains(Point room) const {
    return room.x >= 0 && room.y >= 0 && room.x < columns() && room.y < rows();
  }

  bool is_open(Point room) const { return grid_.is_open(cell(room)); }
  bool joined(Point room, Point step) const { return grid_.is_open(cell(room) + step); }
  int exits(Point room) const {
    int count = 0;
    for (const Point step : steps_of(Moves::four)) count += joined(room, step) ? 1 : 0;
    return count;
  }

  void open(Point room) { grid_.set_open(cell(room)); }
  // Opens both rooms and the wall between them.
  void join(Point room, Point step) {
    open(room);
    grid_.set_open(cell(room) + step);
    open(room + step);
  }

  // In reading order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int y = 0; y < rows(); ++y) {
      for (int x = 0; x < columns(); ++x) visit(Point{x, y});
    }
  }

  Point pick_room(Random& random) const { return room(random.below(count())); }

  // A random step to a neighbouring room that is wanted, if there is one.
  template <class Wanted>
  std::optional<Point> pick_step(Point room, Random& random, Wanted wanted) const {
    std::array<Point, 4> choices;
    std::size_t count = 0;
    for (const Point step : steps_of(Moves::four)) {
      if (contains(room + step) && wanted(room + step)) choices[count++] = step;
    }
    if (count == 0) return std::nullopt;
    return choices[random.below(count)];
  }
  std::optional<Point> step_to_closed(Point room, Random& random) const {
    return pick_step(room, random, [&](Point next) { return !is_open(next); });
  }
  std::optional<Point> step_to_open(Point room, Random& random) const {
    return pick_step(room, random, [&](Point next) { return is_open(next); });
  }
  // One step of a random walk, as an index into all_steps. There must be two rooms or more.
  std::uint8_t wander(Point room, Random& random) const {
    while (true) {
      const auto direction = random.below<std::uint8_t>(4);
      if (contains(room + all_steps[direction])) return direction;
    }
  }

 private:
  static Point cell(Point room) { return room * 2 + Point{1, 1}; }

  Grid& grid_;
};

}  // namespace mazebench::generators
