#include "mazebench/algorithms/parallel/engine/patches.hpp"

#include <algorithm>

namespace mazebench::inline algorithms {
namespace {

constexpr auto reads_before = [](Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); };

}  // namespace

Patches::Patches(Lattice& lattice, const std::vector<Point>& flaws) : cells_(flaws) {
  // Each side's links are in reading order already, so merging sorts them.
  std::vector<Point> merged;
  for (const Point step : steps_of(Moves::four)) {
    const std::ptrdiff_t sorted = std::ssize(cells_);
    for (const Point flaw : flaws) {
      const Point link = flaw + step;
      if (!lattice.grid().is_open(link)) continue;
      cells_.push_back(link);
      // The link's two rooms lie across the step. The first is the western or the northern one.
      const Point across{std::abs(step.y), std::abs(step.x)};
      const std::size_t before = rooms_.size();
      for (const Point room : {link - across, link + across}) {
        if (lattice.grid().is_open(room)) rooms_.push_back(lattice.layout().node(room));
      }
      if (rooms_.size() == before + 2) (across.x != 0 ? lattice.east : lattice.south).clear(rooms_[before]);
    }
    merged.resize(cells_.size());
    const auto links = cells_.begin() + sorted;
    std::merge(cells_.begin(), links, links, cells_.end(), merged.begin(), reads_before);
    cells_.swap(merged);
  }
  cells_.erase(std::unique(cells_.begin(), cells_.end()), cells_.end());
}

std::optional<std::size_t> Patches::place_of(Point cell) const {
  const auto found = std::lower_bound(cells_.begin(), cells_.end(), cell, reads_before);
  if (found == cells_.end() || *found != cell) return std::nullopt;
  return found - cells_.begin();
}

}  // namespace mazebench::inline algorithms
