// Returns a shortest trail under moves 4 through a lattice, from its skeleton: what is left when the short
// dead ends are filled and each corridor has become one link.
//
// The skeleton serves any query, so it is made once. Nearly all of that work is parallel, however
// long the corridors are. A query then has three small parts. From each end, a walk through the filled trees
// and along the corridor finds the nearest junctions. A search crosses the graph of junctions. And the chosen
// corridors are walked again, side by side, to write the steps.
#pragma once

#include "mazebench/algorithms/parallel/engine/corridors.hpp"
#include "mazebench/algorithms/parallel/engine/patches.hpp"
#include "mazebench/algorithms/parallel/engine/route_search.hpp"

namespace mazebench::inline algorithms {

// In each template, AnyProbe is Probe or NoProbe. Cells are those of the lattice's BandGrid.
class Skeleton {
 public:
  enum class Loops : std::uint8_t {
    compared,  // the ways round a loop are compared by their steps
    refused,   // steps are not the true lengths, so only a way that is the only one will do
  };

  struct Answer {
    bool is_known = true;
    // Empty if there is no path. The steps last until the next search.
    std::optional<std::span<const std::uint8_t>> trail{};
  };

  // Null if junctions are so many that a skeleton gains little. The ends of the first query become junctions,
  // which spares it the walks from them.
  template <class AnyProbe>
  static std::unique_ptr<Skeleton> of(const BandGrid& grid, NodeLayout layout,
                                      const std::vector<Point>& flaws, Query first_query, AnyProbe& probe);

  template <class AnyProbe>
  Answer search(Query query, Loops loops, AnyProbe& probe);

 private:
  using Vertex = JunctionGraph::Vertex;
  using Exit = JunctionGraph::Exit;

  // What can be reached from a cell without passing a vertex: part of a corridor, with the trees that hang on
  // it.
  struct Surroundings {
    std::vector<RouteSearch::Terminal> vertices;  // at most two
    std::vector<Trail> trails;                    // to each of them
    std::optional<Trail> to_target;
    bool is_ring = false;  // a loop without any junction, which the skeleton does not hold
  };

  Skeleton(Lattice lattice, const std::vector<Point>& flaws);

  template <class AnyProbe>
  void measure_corridors(int first_row, int end_row, const std::optional<LatticeCells>& cells,
                         AnyProbe& probe);
  void join_patches(std::size_t first, std::size_t end);
  std::optional<Vertex> vertex_at(Point cell) const;

  template <class AnyProbe>
  Surroundings explore(Point origin, Point target, AnyProbe& probe) const;
  bool may_have_two_ways(const Surroundings& from, const Surroundings& to) const;
  std::span<std::uint8_t> room_for(std::size_t steps);
  template <int Pitch, class AnyProbe>
  void write_corridors(std::span<const Exit> exits, std::uint8_t* steps, AnyProbe& probe) const;

  Lattice lattice_;
  Patches patches_;
  Corridors corridors_;
  // Its vertices are the junctions, and then the cells of the patches.
  JunctionGraph graph_{0};
  RouteSearch routes_{graph_};
  Buffer<std::uint8_t> trail_;
};

}  // namespace mazebench::inline algorithms
