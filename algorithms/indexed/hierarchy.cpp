#include "mazebench/algorithms/indexed/hierarchy.hpp"

#include <numeric>

#include "mazebench/algorithms/indexed/leg_scanner.hpp"
#include "mazebench/algorithms/indexed/witness_search.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::inline algorithms {
namespace {

// Each round takes out nodes that are cheaper than all their neighbours. No two of those are linked, and each
// step of a round writes only to the node that it is called for, so any number of threads give the same
// result.
class Contractor {
 public:
  explicit Contractor(std::vector<Neighbours> graph)
      : graph_(std::move(graph)), states_(graph_.size()), left_(graph_.size()) {
    std::iota(left_.begin(), left_.end(), 0);
  }

  void run(const ContractionLimits& limits) {
    while (work_ < limits.work && count_links() < limits.links) {
      // A small core loses only its trees and corridors, which add no links.
      most_degree_ = left_.size() > limits.core_nodes ? 20 : 3;
      for_each_of(left_, [&](Node node, WitnessSearch& search) { return rate(node, search); });
      for_each_of(left_, [&](Node node, WitnessSearch&) { return choose(node); });
      const std::vector<Node> going = take_chosen();
      for_each_of(going, [&](Node node, WitnessSearch& search) {
        const auto is_going = [&](Node other) { return other < node && states_[other].is_chosen; };
        return search.find_needs(graph_, node, is_going, needs_of(node));
      });
      for_each_of(left_, [&](Node node, WitnessSearch&) { return bypass_chosen(node); });
      for_each_of(going, [&](Node node, WitnessSearch&) { return drop_needless_links(node); });
      order_.insert(order_.end(), going.begin(), going.end());
      // Every round looks at all that are left, so one that takes out so few is not worth repeating.
      if (going.size() <= left_.size() / 200) break;
    }
  }

  Hierarchy renumbered(const std::vector<Point>& corner_cells) && {
    Hierarchy result{.node_of_corner = std::vector<Node>(graph_.size()),
                     .cells = std::vector<Point>(graph_.size()),
                     .links = {},
                     .first_core = static_cast<Node>(order_.size())};
    order_.insert(order_.end(), left_.begin(), left_.end());
    for (Node node = 0; node < order_.size(); ++node) result.node_of_corner[order_[node]] = node;
    result.links = Lists<Link>::sized(order_.size(), [&](Node node) { return graph_[order_[node]].size(); });
    in_pieces(order_.size(), 4096, [&](Node begin, Node end) {
      for (Node node = begin; node < end; ++node) {
        result.cells[node] = corner_cells[order_[node]];
        Link* out = result.links.items.data() + result.links.first[node];
        for (const auto [to, via, cost] : graph_[order_[node]])
          *out++ = {result.node_of_corner[to], via == no_node ? no_node : result.node_of_corner[via], cost};
      }
    });
    return result;
  }

 private:
  static constexpr std::uint32_t too_dear = UINT32_MAX;

  struct State {
    std::uint32_t rating = 0;
    std::uint32_t first_need = 0;
    std::uint16_t level = 0;  // of contracted nodes beneath it
    bool has_changed = true;
    bool is_chosen = false;
  };

  std::uint64_t count_links() const {
    return std::accumulate(left_.begin(), left_.end(), fixed_links_,
                           [&](std::uint64_t sum, Node node) { return sum + graph_[node].size(); });
  }

  // The step returns its work.
  void for_each_of(const std::vector<Node>& nodes, const auto& step) {
    in_pieces(nodes.size(), std::clamp<std::size_t>(nodes.size() / 128, 16, 2048),
              [&](std::size_t begin, std::size_t end) {
                searches_.lend([&](WitnessSearch& search) {
                  std::uint64_t work = 0;
                  for (std::size_t i = begin; i < end; ++i) work += step(nodes[i], search);
                  work_ += work;
                });
              });
  }

  Needs needs_of(Node node) { return Needs(needs_).subspan(states_[node].first_need, graph_[node].size()); }

  // Nodes that add few shortcuts for the links that they remove go first. The level keeps the hierarchy
  // shallow. The weights are tuned: a level counts as 0.6 shortcuts for each link.
  std::uint64_t rate(Node node, WitnessSearch& search) {
    State& state = states_[node];
    const std::size_t degree = graph_[node].size();
    if (degree > most_degree_) state.rating = too_dear;
    if (degree > most_degree_ || !std::exchange(state.has_changed, false)) return 0;
    std::array<std::uint64_t, WitnessSearch::widest> needs;
    const std::uint64_t work =
        search.find_needs(graph_, node, [](Node) { return false; }, Needs(needs).first(degree));
    std::uint32_t ends = 0;
    for (std::size_t i = 0; i < degree; ++i) ends += std::popcount(needs[i] & ~(std::uint64_t{1} << i));
    state.rating = 500 * ends / std::max<std::size_t>(degree, 1) + 300 * state.level;
    return work;
  }

  std::uint64_t choose(Node node) {
    // Ties go by a hash: in reading order, a corridor would lose one node a round.
    const auto key = [&](Node of) { return std::pair(states_[of].rating, Random::mix(of)); };
    const auto own = key(node);
    states_[node].is_chosen =
        own.first != too_dear && std::all_of(graph_[node].begin(), graph_[node].end(),
                                             [&](const Link& link) { return own < key(link.to); });
    return 1;
  }

  std::vector<Node> take_chosen() {
    std::vector<Node> going;
    std::uint32_t needs = 0;
    std::erase_if(left_, [&](Node node) {
      if (!states_[node].is_chosen) return false;
      states_[node].first_need = std::exchange(needs, needs + graph_[node].size());
      going.push_back(node);
      return true;
    });
    needs_.resize(needs);
    fixed_links_ += needs;
    return going;
  }

  std::uint64_t bypass_chosen(Node node) {
    Neighbours& links = graph_[node];
    boost::container::small_vector<Node, 16> going;
    const auto is_going = [&](const Link& link) {
      if (states_[link.to].is_chosen) going.push_back(link.to);
      return states_[link.to].is_chosen;
    };
    links.erase(std::remove_if(links.begin(), links.end(), is_going), links.end());
    for (const Node via : going) {
      states_[node].has_changed = true;
      states_[node].level = std::max<int>(states_[node].level, states_[via].level + 1);
      const Neighbours& beyond = graph_[via];
      const std::size_t own = find_link(beyond, node) - beyond.begin();
      for (std::uint64_t others = needs_of(via)[own] & ~(std::uint64_t{1} << own); others != 0;
           others &= others - 1) {
        const Link& other = beyond[std::countr_zero(others)];
        const Link shortcut{other.to, via, beyond[own].cost + other.cost};
        if (const auto known = find_link(links, other.to); known == links.end()) {
          links.push_back(shortcut);
        } else if (shortcut.cost < known->cost) {
          *known = shortcut;
        }
      }
    }
    return links.size() * (1 + going.size()) / 4;
  }

  std::uint64_t drop_needless_links(Node node) {
    const Needs needs = needs_of(node);
    Neighbours& links = graph_[node];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < needs.size(); ++i) {
      if (needs[i] != 0) links[kept++] = links[i];
    }
    links.resize(kept);
    return 0;
  }

  static auto find_link(auto& links, Node to) -> decltype(links.begin()) {
    return std::find_if(links.begin(), links.end(), [&](const Link& link) { return link.to == to; });
  }

  std::vector<Neighbours> graph_;
  std::vector<State> states_;
  std::vector<Node> left_;
  std::vector<Node> order_;
  std::vector<std::uint64_t> needs_;  // of this round's chosen nodes
  std::size_t most_degree_ = 0;
  std::uint64_t fixed_links_ = 0;  // of the nodes that are out, at most
  std::atomic<std::uint64_t> work_ = 0;
  Workspaces<WitnessSearch> searches_;
};

}  // namespace

std::optional<Hierarchy> contract(const Grid& grid, Moves moves, const ContractionLimits& limits) {
  const Corners corners(grid, moves);
  const LegScanner scanner(grid, moves, &corners);
  const std::vector<Point> cells = corners.cells();
  std::vector<Neighbours> graph(cells.size());
  std::atomic<std::uint64_t> links = 0;
  in_pieces(cells.size(), 256, [&](Node begin, Node end) {
    std::vector<Link> found;
    std::uint64_t count = 0;
    for (Node node = begin; node < end && links <= limits.links; ++node) {
      found.clear();
      scanner.scan(cells[node], [&](Point corner) {
        found.push_back(
            {corners.number(corner), no_node, open_ground_cost(corner - cells[node], diagonal_cost(moves))});
      });
      graph[node].assign(found.begin(), found.end());
      count += found.size();
    }
    links += count;
  });
  if (links > limits.links) return std::nullopt;
  Contractor contractor(std::move(graph));
  // A maze's corner sees 2 to 4 others, and one on open ground many more.
  const bool is_dense = links >= 6 * cells.size();
  if (cells.size() > std::max(limits.core_nodes, is_dense ? limits.dense_nodes : 0)) contractor.run(limits);
  return std::move(contractor).renumbered(cells);
}

}  // namespace mazebench::inline algorithms
