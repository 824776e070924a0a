// The state of a Boost.Graph search, and the visitor events that fill it and stop at the goal.
#pragma once

#include <boost/graph/properties.hpp>

#include <algorithm>

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/algorithms/support/trail.hpp"

namespace mazebench::inline algorithms {

using Vertex = std::uint32_t;

// One byte; Boost's default colour takes four.
enum class VertexColour : std::uint8_t { white, grey, black };

}  // namespace mazebench::inline algorithms

template <>
struct boost::color_traits<mazebench::VertexColour> {
  static constexpr mazebench::VertexColour white() { return mazebench::VertexColour::white; }
  static constexpr mazebench::VertexColour gray() { return mazebench::VertexColour::grey; }
  static constexpr mazebench::VertexColour black() { return mazebench::VertexColour::black; }
};

namespace mazebench::inline algorithms {

// Boost.Graph leaves a search early only by exception.
struct GoalReached {
  Vertex goal;
};

// Made and touched in the preparation, in the same kind of memory as our own solvers use.
class VisitTree {
 public:
  explicit VisitTree(std::size_t vertices) : colours_(vertices), predecessors_(vertices) {
    std::fill_n(colours_.data(), vertices, VertexColour::white);
    std::fill_n(predecessors_.data(), vertices, 0);
  }

  VertexColour* colours() { return colours_.data(); }

  Vertex predecessor(Vertex vertex) const { return predecessors_[vertex]; }

  void record(Vertex vertex, Vertex predecessor) {
    predecessors_[vertex] = predecessor;
    lowest_ = std::min(lowest_, vertex);
    highest_ = std::max(highest_, vertex);
  }

  // Runs a search that may throw GoalReached, and returns the path that it recorded from the first source.
  Path find_path(std::span<const Vertex> sources, auto point_of, auto search) {
    const Vertex start = sources[0];
    lowest_ = *std::min_element(sources.begin(), sources.end());
    highest_ = *std::max_element(sources.begin(), sources.end());
    Path path;
    try {
      search();
    } catch (const GoalReached& reached) {
      std::vector<Vertex> back{reached.goal};
      while (back.back() != start) back.push_back(predecessors_[back.back()]);
      path = reserve_path(back.size());
      std::transform(back.rbegin(), back.rend(), std::back_inserter(path), point_of);
    }
    // Here, and not in the next search, which may be a short one.
    std::fill(&colours_[lowest_], &colours_[highest_] + 1, VertexColour::white);
    return path;
  }

 private:
  Buffer<VertexColour> colours_;
  Buffer<Vertex> predecessors_;
  Vertex lowest_ = 0;
  Vertex highest_ = 0;
};

}  // namespace mazebench::inline algorithms
