#include "mazebench/bench/verify/walk.hpp"

#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {

void walk_to(Path& path, Point turn, std::size_t most_cells) {
  // A corner that is worked out may fall on an end.
  if (!path.empty() && turn == path.back()) return;
  const auto is_near = [](Point p) { return std::max(std::llabs(p.x), std::llabs(p.y)) <= Grid::max_side; };
  const Point apart = !path.empty() && is_near(turn) && is_near(path.back()) ? turn - path.back() : Point{};
  const Point step = sign_of(apart);
  const int steps = std::max(std::abs(apart.x), std::abs(apart.y));
  const int between = step * steps == apart ? std::max(0, steps - 1) : 0;
  if (path.size() + between >= most_cells) fail("its path is past the limit of {} cells", most_cells);
  for (int i = 0; i < between; ++i) path.push_back(path.back() + step);
  path.push_back(turn);
}

}  // namespace mazebench::bench
