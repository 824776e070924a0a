// The small weighted graph that is left when each corridor becomes one link.
//
// A vertex has a link in at most each of the four directions. Peeling takes off leaves until none is left, as
// filling did for nodes. What stays is the core, which holds all the loops; every other vertex remembers the
// way towards it. In a perfect maze the core is empty, and the ways lead to a root.
#pragma once

#include <atomic>
#include <bit>
#include <vector>

#include "mazebench/algorithms/buffer.hpp"

namespace mazebench::inline algorithms {

class JunctionGraph {
 public:
  using Vertex = std::uint32_t;

  // A vertex, and one of the four directions in which a link may leave it.
  struct Exit {
    static Exit of(Vertex vertex, unsigned direction) { return {4 * vertex + direction}; }
    Vertex vertex() const { return number / 4; }
    unsigned direction() const { return number % 4; }

    std::uint32_t number;  // among all exits
  };

  struct alignas(8) Link {
    Exit arrival;
    std::uint32_t steps;  // 0 where no corridor leads to a vertex
  };

  explicit JunctionGraph(std::size_t vertices) : links_(4 * vertices), remaining_(vertices) {}
  std::size_t size() const { return remaining_.size(); }

  // Two threads may walk one corridor from its two ends. Both then store the same values.
  void join(Exit a, Exit b, std::uint32_t steps) {
    std::atomic_ref(links_[a.number]).store({b, steps}, std::memory_order_relaxed);
    std::atomic_ref(links_[b.number]).store({a, steps}, std::memory_order_relaxed);
  }
  bool is_joined(Exit exit) {
    return std::atomic_ref(links_[exit.number]).load(std::memory_order_relaxed).steps != 0;
  }
  Link link(Exit exit) const { return links_[exit.number]; }

  // Call it once, when all is joined. AnyProbe is Probe or NoProbe.
  template <class AnyProbe>
  void peel(AnyProbe& probe);

  // Bit d is set if the link in direction d was not peeled from its other end: two or more in the core, one
  // on the way up, and none at a root.
  unsigned remaining(Vertex vertex) const { return remaining_[vertex]; }
  bool is_in_core(Vertex vertex) const { return (remaining(vertex) & (remaining(vertex) - 1)) != 0; }
  bool has_way_up(Vertex vertex) const { return remaining(vertex) != 0 && !is_in_core(vertex); }
  Link way_up(Vertex vertex) const { return link(Exit::of(vertex, std::countr_zero(remaining(vertex)))); }
  // The core's vertex on which this one's tree hangs, or the tree's root.
  Vertex top_of(Vertex vertex) const;

 private:
  using Leaves = std::vector<Vertex>;

  void find_leaves(Vertex first, Vertex end, Leaves& leaves);
  template <bool Shared>
  bool take_off(Vertex& leaf);

  Buffer<Link> links_;
  std::vector<std::uint8_t> remaining_;
};

}  // namespace mazebench::inline algorithms
