// Returns a shortest route through a peeled junction graph.
//
// A route can use only the ways up from its two ends, and the core. So each end first climbs, which needs no
// queue, and then runs Dijkstra's search in the core. As in the frontier search, the ends have their own
// labels and run side by side in rounds. A vertex that both have labelled lies on a route; none can be
// shorter once the two searches' radii add up to its length.
//
// T. A. J. Nicholson, "Finding the shortest route between two points in a network", The Computer Journal 9
// (1966).
#pragma once

#include <optional>
#include <span>

#include "mazebench/algorithms/parallel/engine/junction_graph.hpp"
#include "mazebench/algorithms/support/loose_queue.hpp"

namespace mazebench::inline algorithms {

class RouteSearch {
 public:
  using Vertex = JunctionGraph::Vertex;
  using Exit = JunctionGraph::Exit;

  // A vertex at which a route may begin or end, and the steps that doing so adds.
  struct Terminal {
    Vertex vertex;
    std::uint32_t steps;
  };

  struct Route {
    std::size_t start;  // places among the terminals
    std::size_t goal;
    std::vector<Exit> exits;
    std::uint64_t steps;  // with the terminals'
  };

  // The graph must be peeled before the first search, and outlive the last.
  explicit RouteSearch(const JunctionGraph& graph) : graph_(graph), ends_{End(graph), End(graph)} {}

  // From any start to any goal. AnyProbe is Probe or NoProbe.
  template <class AnyProbe>
  std::optional<Route> shortest(std::span<const Terminal> starts, std::span<const Terminal> goals,
                                AnyProbe& probe);

 private:
  static constexpr std::uint64_t unreached = std::uint64_t{1} << 40;

  struct Meeting {
    std::uint64_t steps = unreached;
    Vertex vertex = 0;

    friend auto operator<=>(const Meeting&, const Meeting&) = default;
  };

  // The search from one end. The alignment keeps the two on different cache lines.
  class alignas(128) End {
   public:
    explicit End(const JunctionGraph& graph) : graph_(graph) {}

    void begin(std::span<const Terminal> terminals);
    // Expands at most so many vertices.
    void advance(std::size_t budget);
    // Every vertex of the core that is nearer has been expanded.
    std::uint64_t radius() const { return is_done_ ? unreached : queue_.least_priority(); }
    // The vertices whose labels the last call changed.
    std::size_t fresh_count() const { return fresh_.size(); }
    Meeting best_fresh_meeting(const End& other) const;
    // Adds the exits that lead back from a vertex, and returns the place of the terminal that they reach.
    std::size_t trace(Vertex vertex, std::span<const Terminal> terminals, std::vector<Exit>& exits) const;

   private:
    static constexpr unsigned at_terminal = 4;
    static constexpr std::uint32_t search_count = 1U << 29;

    struct Label {
      std::uint32_t distance;
      std::uint32_t search : 29;   // the rest is from an earlier search unless this is the current one
      std::uint32_t way_back : 3;  // a direction, or at_terminal
    };

    std::uint64_t distance(Vertex vertex) const {
      return labels_[vertex].search == search_ ? labels_[vertex].distance : unreached;
    }
    void reach(Vertex vertex, std::uint64_t steps, unsigned way_back);

    const JunctionGraph& graph_;
    Buffer<Label> labels_;
    std::uint32_t search_ = 0;
    // Its buckets are 16 steps wide, which is less than most corridors are long.
    LooseQueue<Terminal, 4> queue_;
    bool is_done_ = false;
    std::vector<Vertex> fresh_;
  };

  const JunctionGraph& graph_;
  std::array<End, 2> ends_;
};

}  // namespace mazebench::inline algorithms
