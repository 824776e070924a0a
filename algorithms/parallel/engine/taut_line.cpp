#include "mazebench/algorithms/parallel/engine/taut_line.hpp"

#include <algorithm>

#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench::inline algorithms {
namespace {

// Positive if b points to the right of a, as the grid is drawn.
std::int64_t cross(Point a, Point b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }

// A row or column of cells that the line must cross. Its ends are named as a walker passing through sees
// them.
struct Gate {
  Point left;
  Point right;

  bool contains(Point p) const {
    return std::min(left.x, right.x) <= p.x && p.x <= std::max(left.x, right.x) &&
           std::min(left.y, right.y) <= p.y && p.y <= std::max(left.y, right.y);
  }
};

// The line is settled as far as its last corner, the apex. From there, one wall of the funnel is the taut way
// to the last gate's left end, and the other to its right end. Each bends only outwards.
class Funnel {
 public:
  explicit Funnel(Point start) : corners_{start} {}

  void pass(Gate gate) {
    if (left_.empty() && right_.empty() && gate.contains(corners_.back())) return;
    if (gate.left == gate.right) return pull_to(gate.left);
    extend<-1>(left_, right_, gate.left);
    extend<1>(right_, left_, gate.right);
  }

  // The line passes through this point, so all before it is settled.
  void pull_to(Point point) {
    extend<-1>(left_, right_, point);
    corners_.insert(corners_.end(), left_.points.begin() + static_cast<std::ptrdiff_t>(left_.first),
                    left_.points.end());
    left_.clear();
    right_.clear();
  }

  std::vector<Point> corners() && { return std::move(corners_); }

 private:
  struct Wall {
    std::vector<Point> points;
    std::size_t first = 0;  // those before it have become corners

    bool empty() const { return first == points.size(); }
    void clear() {
      points.clear();
      first = 0;
    }
  };

  // Outwards is where Side * cross is positive.
  template <int Side>
  void extend(Wall& own, Wall& other, Point point) {
    for (; !own.empty(); own.points.pop_back()) {
      const Point last = own.points.back();
      const Point before = own.points.size() > own.first + 1 ? own.points.end()[-2] : corners_.back();
      if (Side * cross(last - before, point - last) > 0) return own.points.push_back(point);
    }
    own.clear();
    // Nothing on this side is in the way, but the line may have to wrap round the other wall.
    for (; !other.empty(); ++other.first) {
      const Point next = other.points[other.first];
      if (next != point && Side * cross(next - corners_.back(), point - corners_.back()) >= 0) break;
      corners_.push_back(next);
    }
    if (point != corners_.back()) own.points.push_back(point);
  }

  std::vector<Point> corners_;
  Wall left_;
  Wall right_;
};

// The cells along one side of a band's rectangle, for a walker with this heading.
Gate gate_at(const BandGrid& grid, Point band, unsigned side, unsigned heading) {
  const Point first = grid.first_cell(band);
  const Point last = grid.last_cell(band);
  // Clockwise from the north-west, so that side d runs from corner d to corner d + 1.
  const std::array<Point, 4> corners{first, {last.x, first.y}, last, {first.x, last.y}};
  const Gate leaving{corners[side], corners[(side + 1) % 4]};
  return side == heading ? leaving : Gate{leaving.right, leaving.left};
}

}  // namespace

std::vector<Point> taut_line(const BandGrid& grid, NodeLayout rooms, Moves moves, Query query,
                             std::span<const std::uint8_t> trail) {
  Funnel funnel(query.start);
  // A straight run has one width, so it needs a gate only at each end. Cutting a room's corner moves it into
  // the link.
  const auto cuts_corner = [&](Point band) {
    return rules_of(moves).cuts_corners && rooms.has_node_at(band);
  };
  Point band = grid.band_of(query.start);
  for (auto run = trail.begin(); run != trail.end();) {
    const unsigned heading = *run;
    const unsigned behind = opposite(heading);
    const Point step = all_steps[heading];
    const auto end = std::find_if(run, trail.end(), [&](unsigned next) { return next != heading; });
    funnel.pass(cuts_corner(band) ? gate_at(grid, band + step, behind, heading)
                                  : gate_at(grid, band, heading, heading));
    band = band + step * static_cast<int>(end - run);
    funnel.pass(cuts_corner(band) ? gate_at(grid, band - step, heading, heading)
                                  : gate_at(grid, band, behind, heading));
    run = end;
  }
  funnel.pull_to(query.goal);
  return std::move(funnel).corners();
}

}  // namespace mazebench::inline algorithms
