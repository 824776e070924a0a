#include "mazebench/algorithms/parallel/engine/junction_graph.hpp"

#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::inline algorithms {

void JunctionGraph::find_leaves(Vertex first, Vertex end, Leaves& leaves) {
  for (Vertex vertex = first; vertex < end; ++vertex) {
    unsigned directions = 0;
    for (unsigned d = 0; d < 4; ++d) directions |= unsigned{link(Exit::of(vertex, d)).steps != 0} << d;
    remaining_[vertex] = static_cast<std::uint8_t>(directions);
    if (has_way_up(vertex)) leaves.push_back(vertex);
  }
}

// Moves on to the vertex above, and says whether that has now become a leaf. The last two vertices of a tree
// are each other's leaves: only the later one takes itself off, so the earlier one is the root.
template <bool Shared>
bool JunctionGraph::take_off(Vertex& leaf) {
  constexpr auto relaxed = std::memory_order_relaxed;
  const unsigned own = std::atomic_ref(remaining_[leaf]).load(relaxed);
  if (own == 0) return false;
  const Exit arrival = link(Exit::of(leaf, std::countr_zero(own))).arrival;
  const std::atomic_ref above(remaining_[arrival.vertex()]);
  for (std::uint8_t before = above.load(relaxed);;) {
    const auto after = static_cast<std::uint8_t>(before & ~(1U << arrival.direction()));
    if (after == 0 && leaf < arrival.vertex()) return false;
    if constexpr (Shared) {
      if (!above.compare_exchange_weak(before, after, relaxed)) continue;
    } else {
      above.store(after, relaxed);
    }
    leaf = arrival.vertex();
    return std::has_single_bit(after);
  }
}

// In rounds: threads share the leaves while they are many, and each round finds the next one's.
template <class AnyProbe>
void JunctionGraph::peel(AnyProbe& probe) {
  constexpr std::size_t piece = 256;
  // With fewer, two threads lose more to the barriers and the locked instructions than they gain.
  constexpr std::size_t least_vertices_times_threads = 1 << 17;
  const bool worth_threads = size() * thread_count() >= least_vertices_times_threads && thread_count() > 1;
  const auto gather = [&](std::size_t count, std::size_t each, const auto& add) {
    std::vector<Leaves> found((count + each - 1) / each);
    for_each_piece("contract", count, each, worth_threads, probe,
                   [&](std::size_t begin, std::size_t end, auto& own) {
                     add(begin, end, found[begin / each]);
                     own.add_work(end - begin);
                   });
    Leaves all;
    for (const Leaves& some : found) all.insert(all.end(), some.begin(), some.end());
    return all;
  };
  Leaves leaves = gather(size(), 2 * piece, [&](std::size_t begin, std::size_t end, Leaves& found) {
    find_leaves(static_cast<Vertex>(begin), static_cast<Vertex>(end), found);
  });
  while (worth_threads && leaves.size() > piece) {
    leaves = gather(leaves.size(), piece / 2, [&](std::size_t begin, std::size_t end, Leaves& found) {
      for (Vertex leaf : std::span(leaves).subspan(begin, end - begin)) {
        if (take_off<true>(leaf)) found.push_back(leaf);
      }
    });
  }
  std::size_t taken = leaves.size();
  for (Vertex leaf : leaves) {
    while (take_off<false>(leaf)) ++taken;
  }
  probe.add_work(taken);
}

template void JunctionGraph::peel(NoProbe&);
template void JunctionGraph::peel(Probe&);

JunctionGraph::Vertex JunctionGraph::top_of(Vertex vertex) const {
  while (has_way_up(vertex)) vertex = way_up(vertex).arrival.vertex();
  return vertex;
}

}  // namespace mazebench::inline algorithms
