// The cells around a lattice's few flaws, which become vertices of their own.
//
// An open pillar joins the links beside it, which a lattice cannot express. So the pillar and its open links
// are cut out of the lattice, and the rooms that they touch are pinned as junctions. Single steps then join
// them all.
#pragma once

#include "mazebench/algorithms/parallel/engine/lattice.hpp"

namespace mazebench::inline algorithms {

class Patches {
 public:
  // Takes the edges through the patches out of the lattice.
  Patches(Lattice& lattice, const std::vector<Point>& flaws);

  // In reading order.
  const std::vector<Point>& cells() const { return cells_; }
  std::optional<std::size_t> place_of(Point cell) const;
  // As nodes; some may come twice.
  const std::vector<Point>& rooms() const { return rooms_; }

 private:
  std::vector<Point> cells_;
  std::vector<Point> rooms_;
};

}  // namespace mazebench::inline algorithms
