// Finds the shortcuts that a node needs when it is contracted. It looks for other ways only among the
// neighbours and their own neighbours, which takes no queue. A way that it misses costs a needless shortcut,
// and never a wrong answer.
#pragma once

#include <boost/container/small_vector.hpp>

#include "mazebench/algorithms/indexed/node_numbers.hpp"

namespace mazebench::inline algorithms {

using Neighbours = boost::container::small_vector<Link, 3>;
// Bit j of word i says that links i and j of a node need a shortcut. Bit i says that link i is needed at all.
using Needs = std::span<std::uint64_t>;

class WitnessSearch {
 public:
  static constexpr std::size_t widest = 64;  // the most links that the node may have

  // `is_going(other)` says whether another node is taken out before this one. Of two equal ways through such
  // nodes, one must get its shortcut, so a way through one counts only if it is shorter.
  std::uint64_t find_needs(const std::vector<Neighbours>& graph, Node node, const auto& is_going,
                           Needs needs) {
    const Neighbours& links = graph[node];
    const std::size_t degree = links.size();
    if (degree <= 2) {
      std::fill(needs.begin(), needs.end(), (1U << degree) - 1);
      return degree;
    }
    const std::uint64_t work = measure_detours(graph, node, is_going);
    std::uint64_t needed = 0;
    for (std::size_t i = 0; i < degree; ++i) {
      Cost round_about = unreachable;
      for (std::size_t j = 0; j < degree; ++j)
        round_about = std::min(round_about, i == j ? unreachable : links[j].cost + apart_[i][j]);
      needed |= std::uint64_t{links[i].cost < round_about} << i;
    }
    for (std::size_t i = 0; i < degree; ++i) {
      std::uint64_t pairs = std::uint64_t{1} << i;
      for (std::size_t j = 0; j < degree; ++j)
        pairs |= std::uint64_t{links[i].cost + links[j].cost < apart_[i][j]} << j;
      needs[i] = (needed >> i & 1) != 0 ? pairs & needed : 0;
    }
    return work;
  }

 private:
  // One neighbour's link to a node further out. Those to the same node are chained.
  struct Spoke {
    Cost cost;
    std::uint32_t neighbour;
    std::uint32_t earlier;
  };

  std::uint64_t measure_detours(const std::vector<Neighbours>& graph, Node node, const auto& is_going) {
    const Neighbours& links = graph[node];
    const std::size_t degree = links.size();
    numbers_.clear();
    spokes_.clear();
    for (std::size_t i = 0; i < degree; ++i) {
      numbers_.add(links[i].to);
      std::fill_n(apart_[i].begin(), degree, unreachable);
    }
    last_spoke_.assign(degree, no_node);
    for (std::uint32_t i = 0; i < degree; ++i) {
      for (const Link& link : graph[links[i].to]) {
        if (link.to == node) continue;
        const std::uint32_t far = numbers_.add(link.to);
        if (far < degree) {
          apart_[i][far] = std::min(apart_[i][far], link.cost);
          continue;
        }
        if (far == last_spoke_.size()) last_spoke_.push_back(no_node);
        for (std::uint32_t at = last_spoke_[far]; at != no_node; at = spokes_[at].earlier) {
          Cost& known = apart_[i][spokes_[at].neighbour];
          known = std::min(known, link.cost + spokes_[at].cost + Cost{is_going(link.to)});
        }
        spokes_.push_back(
            {link.cost, i, std::exchange(last_spoke_[far], static_cast<std::uint32_t>(spokes_.size()))});
      }
      for (std::uint32_t j = 0; j < i; ++j) apart_[j][i] = apart_[i][j];
    }
    // Floyd and Warshall's closure adds the ways through several neighbours.
    for (std::size_t through = 0; through < degree; ++through) {
      for (std::size_t i = 0; i < degree; ++i) {
        const Cost first_part = apart_[i][through];
        if (first_part == unreachable) continue;
        for (std::size_t j = 0; j < degree; ++j)
          apart_[i][j] = std::min(apart_[i][j], first_part + apart_[through][j]);
      }
    }
    return spokes_.size() + degree * degree + degree * degree * degree / 16;
  }

  NodeNumbers numbers_;
  std::vector<Spoke> spokes_;
  std::vector<std::uint32_t> last_spoke_;
  std::array<std::array<Cost, widest>, widest> apart_{};  // two neighbours, without the node
};

}  // namespace mazebench::inline algorithms
