#include "mazebench/algorithms/indexed/climb.hpp"

namespace mazebench::inline algorithms {

inline void Climb::reach(Visit visit) {
  if (const std::uint32_t known = find(visit.node); known != no_node) {
    if (visit.cost < visits_[known].cost) visits_[known] = visit;
    return;
  }
  numbers_[visit.node] = visits_.size();
  visits_.push_back(visit);
  if (visit.node >= index_.hierarchy.first_core) return;
  __builtin_prefetch(index_.hierarchy.links.of(visit.node).data());
  waiting_.push_back(visit.node);
  std::push_heap(waiting_.begin(), waiting_.end(), std::greater());
}

void Climb::begin() { visits_.clear(); }

void Climb::start_at(Node node, Cost cost) { reach({cost, node, no_node, 0}); }

void Climb::run() {
  const Lists<Link>& links = index_.hierarchy.links;
  while (!waiting_.empty()) {
    std::pop_heap(waiting_.begin(), waiting_.end(), std::greater());
    const Node node = waiting_.back();
    waiting_.pop_back();
    const std::uint32_t number = numbers_[node];
    const Cost cost = visits_[number].cost;
    const std::span<const Link> up = links.of(node);
    // If it is cheaper to come down to the node, no shortest path climbs through it.
    const auto is_cheaper = [&](const Link& link) {
      const Visit& above = visits_[std::min<std::size_t>(numbers_[link.to], visits_.size() - 1)];
      return (int{above.node == link.to} & int{above.cost + link.cost < cost}) != 0;
    };
    if (up.size() > 2 && std::any_of(up.begin(), up.end(), is_cheaper)) continue;
    for (const Link& link : up) reach({cost + link.cost, link.to, number, links.place_of(link)});
  }
}

Point Climb::descend(std::uint32_t visit, std::vector<Route>& routes) const {
  for (; visits_[visit].parent != no_node; visit = visits_[visit].parent)
    routes.push_back(index_.routes.of(visits_[visit].link).reversed());
  return index_.hierarchy.cells[visits_[visit].node];
}

}  // namespace mazebench::inline algorithms
