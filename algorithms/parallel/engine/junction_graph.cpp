#include "mazebench/algorithms/parallel/engine/junction_graph.hpp"

#include <algorithm>
#include <queue>

namespace mazebench {

// Dijkstra's search. A queue entry is a distance above a junction's number.
std::optional<JunctionGraph::Route> JunctionGraph::shortest_route(const std::vector<std::uint32_t>& starts,
                                                                  const std::vector<std::uint32_t>& goals,
                                                                  std::size_t& work) const {
  struct Label {
    std::uint32_t distance = ~0U;
    Exit came_by = 0;
  };
  std::vector<Label> labels(links_.size() / 4);
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue;
  for (const std::uint32_t start : starts) {
    labels[start].distance = 0;
    queue.push(start);
  }
  while (!queue.empty()) {
    const std::uint64_t distance = queue.top() >> 32;
    const auto junction = static_cast<std::uint32_t>(queue.top());
    queue.pop();
    if (distance != labels[junction].distance) continue;
    ++work;
    if (std::find(goals.begin(), goals.end(), junction) != goals.end()) {
      Route route{junction, junction, {}};
      for (; labels[route.first].distance > 0; route.first = route.exits.back() / 4)
        route.exits.push_back(labels[route.first].came_by);
      std::reverse(route.exits.begin(), route.exits.end());
      return route;
    }
    for (Exit exit = 4 * junction; exit < 4 * junction + 4; ++exit) {
      const auto [arrival, length] = links_[exit];
      if (length == 0 || distance + length >= labels[arrival / 4].distance) continue;
      labels[arrival / 4] = {static_cast<std::uint32_t>(distance + length), exit};
      queue.push((distance + length) << 32 | arrival / 4);
    }
  }
  return std::nullopt;
}

}  // namespace mazebench
