#include "mazebench/algorithms/indexed/core_search.hpp"

#include <queue>

namespace mazebench::inline algorithms {
namespace {

// Each gate writes its costs to its hubs into a table, and reads there what the other end has written. The
// best path so far rules out the gates whose estimate is no lower.
class LabelSearch final : public CoreSearch {
 public:
  explicit LabelSearch(const HubLabels& labels) : labels_(labels), table_(labels.entries.size()) { wipe(); }

  std::uint64_t improve(Halves& best, std::span<Gate> gates, Point) override {
    Cost dearest = 0;
    for (const Gate& gate : gates) {
      dearest = std::max(dearest, gate.cost);
      __builtin_prefetch(labels_.entries.of(gate.node).data());
    }
    const Cost too_dear = 2 * (dearest + labels_.most_cost) + 1;
    if (bias_ < too_dear) wipe();
    bias_ -= too_dear;
    put_likeliest_first(gates);

    std::uint64_t entries = 0;
    Cost cost = std::min(best.cost, too_dear);
    std::array<const Gate*, 2> pair{};
    for (const Gate& gate : gates) {
      if (gate.estimate >= cost) continue;
      const std::span<const Tagged> label = labels_.entries.of(gate.node);
      entries += label.size();
      const Tagged own = (bias_ + gate.cost) << tag_bits | (&gate - gates.data());
      const Tagged met = gate.end == 0 ? exchange<0>(label, own) : exchange<1>(label, own);
      if (const Cost through = (met >> tag_bits) + gate.cost - bias_; through < cost) {
        cost = through;
        pair = {&gate, &gates[met & tag_mask]};
      }
    }
    if (pair[0] != nullptr) trace(best, *pair[0], *pair[1], cost);
    return entries;
  }

 private:
  // The best gate of each end gives a path that is nearly shortest, so a whole sort would not repay its time.
  static void put_likeliest_first(std::span<Gate> gates) {
    const auto is_likelier = [](const Gate& a, const Gate& b) { return a.estimate < b.estimate; };
    const auto of_goal =
        std::partition_point(gates.begin(), gates.end(), [](const Gate& gate) { return gate.end == 0; });
    std::iter_swap(gates.begin(), std::min_element(gates.begin(), of_goal, is_likelier));
    std::iter_swap(gates.begin() + 1, std::min_element(of_goal, gates.end(), is_likelier));
  }

  void wipe() {
    bias_ = 7 * most_tagged_cost;
    std::fill(table_.begin(), table_.end(), std::array{bias_ << tag_bits, bias_ << tag_bits});
  }

  // Returns the least cost from the label's node to the other end, tagged with that end's gate.
  template <int End>
  Tagged exchange(std::span<const Tagged> label, Tagged own) {
    std::array<Tagged, 2>* const table = table_.data();
    Tagged least = ~Tagged{0};
    for (const Tagged entry : label) {
      std::array<Tagged, 2>& hub = table[entry & tag_mask];
      hub[End] = std::min(Tagged{hub[End]}, own + (entry & ~tag_mask));
      least = std::min(least, hub[1 - End] + (entry & ~tag_mask));
    }
    return least;
  }

  void trace(Halves& best, const Gate& one, const Gate& other, Cost cost) const {
    // Both labels are in the order of their hubs.
    const Tagged* first = labels_.entries.of(one.node).data();
    const Tagged* second = labels_.entries.of(other.node).data();
    const Cost between = cost - one.cost - other.cost;
    for (;;) {
      const Tagged first_hub = *first & tag_mask;
      const Tagged second_hub = *second & tag_mask;
      if (first_hub == second_hub && (*first >> tag_bits) + (*second >> tag_bits) == between) break;
      first += int{first_hub <= second_hub};
      second += int{second_hub <= first_hub};
    }
    best.cost = cost;
    for (const auto& [gate, entry] : {std::pair(&one, first), std::pair(&other, second)}) {
      best.visits[gate->end] = gate->visit;
      std::vector<Route>& routes = best.routes[gate->end];
      const HubLabels::Way* way = &labels_.ways[labels_.entries.place_of(*entry)];
      for (; way->next != no_node; way = &labels_.ways[way->next]) routes.push_back(way->route.reversed());
      std::reverse(routes.begin(), routes.end());
    }
  }

  const HubLabels& labels_;
  // For each hub and end, the least cost plus the bias, tagged with its gate. Each query has a lower bias, so
  // what the earlier ones left is too dear, and needs no clearing.
  std::vector<std::array<Tagged, 2>> table_;
  Cost bias_ = 0;
};

class PlainSearch final : public CoreSearch {
 public:
  explicit PlainSearch(const PathIndex& index)
      : index_(index), first_(index.hierarchy.first_core), states_(index.hierarchy.cells.size() - first_) {}

  std::uint64_t improve(Halves& best, std::span<Gate> gates, Point goal) override {
    std::priority_queue<Open> open;
    const auto reach = [&](Node node, Cost cost, Node parent, std::uint32_t link) {
      State& state = states_[node];
      if (cost >= state.cost) return;
      if (state.cost == unreachable) touched_.push_back(node);
      state = {cost, parent, link, state.exit};
      open.push({cost + index_.leg_cost(goal - index_.hierarchy.cells[first_ + node]), cost, node});
    };
    for (const Gate& gate : gates) {
      if (gate.end == 0) reach(gate.node, gate.cost, no_node, gate.visit);
      if (gate.end == 1) states_[touched_.emplace_back(gate.node)].exit = &gate - gates.data();
    }

    const Lists<Link>& links = index_.hierarchy.links;
    std::uint64_t expanded = 0;
    Node last = no_node;
    while (!open.empty() && open.top().estimate < best.cost) {
      const auto [estimate, cost, node] = open.top();
      open.pop();
      const State& state = states_[node];
      if (cost > state.cost) continue;
      ++expanded;
      if (state.exit != no_node && cost + gates[state.exit].cost < best.cost) {
        best.cost = cost + gates[state.exit].cost;
        best.visits[1] = gates[state.exit].visit;
        last = node;
      }
      for (const Link& link : links.of(first_ + node))
        reach(link.to - first_, cost + link.cost, node, links.place_of(link));
    }
    if (last != no_node) {
      for (; states_[last].parent != no_node; last = states_[last].parent)
        best.routes[0].push_back(index_.routes.of(states_[last].link).reversed());
      best.visits[0] = states_[last].link;
    }
    for (const Node node : touched_) states_[node] = {};
    touched_.clear();
    return expanded;
  }

 private:
  struct State {
    Cost cost = unreachable;
    Node parent = no_node;
    std::uint32_t link = 0;        // from the parent; without one, the visit of the start's climb
    std::uint32_t exit = no_node;  // the goal's gate
  };
  struct Open {
    Cost estimate;
    Cost cost;
    Node node;

    // Of equal estimates, the one that has come further is taken first.
    bool operator<(const Open& other) const {
      return std::tie(other.estimate, cost) < std::tie(estimate, other.cost);
    }
  };

  const PathIndex& index_;
  Node first_;
  std::vector<State> states_;
  std::vector<Node> touched_;
};

}  // namespace

std::unique_ptr<CoreSearch> make_core_search(const PathIndex& index) {
  if (index.kind == PathIndex::Kind::labelled_core) return std::make_unique<LabelSearch>(index.labels);
  return std::make_unique<PlainSearch>(index);
}

}  // namespace mazebench::inline algorithms
