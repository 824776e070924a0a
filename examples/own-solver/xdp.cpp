// A bounded-suboptimal A*, added to mazebench from outside. docs/search-paper.md studies it.
//
// Returns a path of at most `weight` times the shortest, under octile moves. Where weighted A* is equally
// greedy all the way, this priority, a convex downward parabola, is careful near the start and greedy near
// the goal. No cell is expanded twice.
//
// J. Chen and N. R. Sturtevant, "Conditions for avoiding node re-expansions in bounded suboptimal search",
// IJCAI 2019.
#include <mazebench/algorithms/buffer.hpp>
#include <mazebench/bench/command_line.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>

namespace {

using mazebench::all_steps;
using mazebench::Moves;
using mazebench::Path;
using mazebench::Point;
using mazebench::Query;

double weight_of(const mazebench::Parameters& parameters) { return parameters.real("weight"); }

double octile_distance(Point apart) {
  const int x = std::abs(apart.x);
  const int y = std::abs(apart.y);
  return std::max(x, y) + (std::numbers::sqrt2 - 1) * std::min(x, y);
}

class Xdp {
 public:
  explicit Xdp(const mazebench::Setup& setup)
      : grid_(setup.grid), weight_(weight_of(setup.parameters)), nodes_(setup.grid.cells()) {}

  Path search(Query query, auto& probe) {
    ++search_;
    std::priority_queue<Entry> open;
    node(query.start) = {0, search_, 0, false};
    for (open.push({0, query.start}); !open.empty();) {
      const Point cell = open.top().cell;
      open.pop();
      if (node(cell).is_closed) continue;
      node(cell).is_closed = true;
      probe.expand(cell);
      if (cell == query.goal) return walk_back(query);
      for (std::uint8_t way = 0; way < 8; ++way) {
        if (!grid_.can_step(cell, all_steps[way], Moves::octile)) continue;
        probe.count("generated");
        const Point next = cell + all_steps[way];
        const double cost = node(cell).cost + octile_distance(all_steps[way]);
        Node& known = node(next);
        if (known.search == search_ && (known.is_closed || known.cost <= cost)) continue;
        known = {cost, search_, way, false};
        open.push({priority(cost, octile_distance(query.goal - next)), next});
      }
    }
    return {};
  }

 private:
  struct Node {
    double cost;
    std::uint32_t search;  // the rest is from an earlier search unless this is the current one
    std::uint8_t way_in;
    bool is_closed;
  };

  struct Entry {
    double priority;
    Point cell;

    bool operator<(const Entry& other) const { return priority > other.priority; }
  };

  Node& node(Point cell) { return nodes_[static_cast<std::size_t>(cell.y) * grid_.width() + cell.x]; }

  double priority(double cost, double estimate) const {
    const double gap = cost - estimate;
    return cost + (2 * weight_ - 1) * estimate + std::sqrt(gap * gap + 4 * weight_ * cost * estimate);
  }

  Path walk_back(Query query) {
    Path path{query.goal};
    while (path.back() != query.start) path.push_back(path.back() - all_steps[node(path.back()).way_in]);
    std::reverse(path.begin(), path.end());
    return path;
  }

  const mazebench::Grid& grid_;
  double weight_;
  mazebench::Buffer<Node> nodes_;
  std::uint32_t search_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  mazebench::Catalog catalog;
  catalog.solvers.push_back(
      {.name = "xdp",
       .summary = "bounded-suboptimal A* that grows greedier towards the goal",
       .prepare = mazebench::prepare<Xdp>,
       .moves = {Moves::octile},
       .parameters = {{"weight", "the bound on the path", mazebench::Parameter::Kind::real, 1.5, 1, 1000}},
       .bound = weight_of,
       .expands = "cells"});
  return mazebench::run_command_line(argc, argv, catalog);
}
