// Which rooms are already joined, for the generators that must not close a loop.
#pragma once

#include <boost/pending/disjoint_sets.hpp>

#include <cstdint>
#include <vector>

namespace mazebench::generators {

class DisjointSets {
 public:
  explicit DisjointSets(std::uint32_t count)
      : rank_(count), parent_(count), sets_(rank_.data(), parent_.data()) {
    for (std::uint32_t item = 0; item < count; ++item) sets_.make_set(item);
  }
  DisjointSets(const DisjointSets&) = delete;

  std::uint32_t find(std::uint32_t item) { return sets_.find_set(item); }

  // False if they were one set already.
  bool unite(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    if (a != b) sets_.link(a, b);
    return a != b;
  }

 private:
  std::vector<std::uint8_t> rank_;
  std::vector<std::uint32_t> parent_;
  boost::disjoint_sets<std::uint8_t*, std::uint32_t*, boost::find_with_path_halving> sets_;
};

}  // namespace mazebench::generators
