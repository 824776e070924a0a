#pragma once

namespace mazebench {

// Counted from the top left; x is the column.
struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, int factor) { return {a.x * factor, a.y * factor}; }
};

}  // namespace mazebench
