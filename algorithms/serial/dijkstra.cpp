// Returns shortest paths and fields under any moves and costs. It expands cells in order of their distance,
// so time is close to linear in the cells nearer than the goal. Without costs it loses to bfs.
//
// The queue is a ring of buckets as wide as the cheapest step. No cell can then improve another of its own
// bucket, and a bucket needs no order. Where a step costs the same from every side, the first way into a cell
// is its best, and no distances are stored at all. Costs that would need too many buckets go to a heap.
//
// E. W. Dijkstra, "A note on two problems in connexion with graphs", Numerische Mathematik 1 (1959); R. B.
// Dial, "Algorithm 360", Communications of the ACM 12 (1969).
#include <cmath>

#include "mazebench/algorithms/support/best_first.hpp"
#include "mazebench/algorithms/support/bucket_ring.hpp"
#include "mazebench/algorithms/support/cost_guide.hpp"
#include "mazebench/algorithms/support/extents.hpp"
#include "mazebench/common/pages.hpp"

namespace mazebench::solvers {
namespace {

constexpr double most_buckets = 1 << 17;

// In buckets.
double longest_step(const CellCosts& costs) {
  return std::numbers::sqrt2 * costs.greatest() / costs.least() + 2;
}

// A step's rule gives its cost from the cells' numbers, which are the same in a CellMap and in CellCosts.
struct UnitRule {
  static constexpr bool first_way_is_best = true;
  explicit UnitRule(const CellCosts&) {}
  static unsigned cost_of(Cell) { return 1; }
};

struct WholeEnterRule {
  static constexpr bool first_way_is_best = true;
  explicit WholeEnterRule(const CellCosts& all) : costs(all.whole_row(-1) - 1) {}
  unsigned cost_of(Cell entered) const { return costs[entered]; }

  const std::uint16_t* costs;
};

template <class Stored, StepCostRule Rule>
struct AnyRule {
  static constexpr bool first_way_is_best = false;

  explicit AnyRule(const CellCosts& all) {
    if constexpr (std::is_same_v<Stored, double>) {
      costs = all.real_row(-1) - 1;
    } else {
      costs = all.whole_row(-1) - 1;
    }
  }

  double straight(Cell from, Cell to) const {
    return Rule == StepCostRule::enter ? costs[to] : 0.5 * (costs[from] + costs[to]);
  }

  double long_diagonal(Cell from, Cell to, Cell side, Cell other_side) const {
    if (Rule == StepCostRule::enter) return std::numbers::sqrt2 * costs[to];
    return std::numbers::sqrt2 / 4 * (costs[from] + costs[to] + costs[side] + costs[other_side]);
  }

  const Stored* costs;
};

template <Moves Allowed, class Rule>
class Dijkstra {
 public:
  explicit Dijkstra(const Setup& setup)
      : grid_(setup.grid),
        costs_(setup.costs),
        rule_(costs_),
        map_(grid_),
        bucket_width_(Rule::first_way_is_best ? 1 : costs_.least()),
        queue_(static_cast<std::size_t>(Rule::first_way_is_best ? costs_.greatest() : longest_step(costs_))),
        labels_(Rule::first_way_is_best ? 0 : map_.cell({grid_.width(), grid_.height()}) + 1) {}

  Path search(Query query, auto& probe) {
    return path_from(query.start, probe, [goal = map_.cell(query.goal)](Cell cell) { return cell == goal; });
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    return path_from(start, probe,
                     [&, set = GoalSet(goals)](Cell cell) { return set.contains(map_.point(cell)); });
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    DistanceField field = blank_field(grid_);
    expand(sources, probe, [&](Cell cell, double distance) {
      field[grid_.index_of(map_.point(cell))] = distance;
      return false;
    });
    return field;
  }

 private:
  static constexpr MoveRules rules = rules_of(Allowed);
  static constexpr unsigned directions = steps_of(Allowed).size();

  // A cell's byte is below `open` until it is reached, and from `closed` on once it is expanded.
  struct Marks {
    std::uint8_t* bytes;
    std::array<Cell, 8> offsets;
    unsigned open;
    unsigned closed = open + CellMap::mark_step;
  };

  Path path_from(Point start, auto& probe, const auto& is_goal) {
    std::pair<double, Cell> best{HUGE_VAL, 0};
    expand({&start, 1}, probe, [&](Cell cell, double distance) {
      if (!is_goal(cell)) return false;
      best = std::min(best, std::pair(distance, cell));
      return true;
    });
    return best.first == HUGE_VAL ? Path{} : map_.path_to(map_.point(best.second), start);
  }

  // Calls settle(cell, distance) for each cell, to the end of the first bucket in which that returns true.
  template <class AnyProbe>
  void expand(std::span<const Point> sources, AnyProbe& probe, auto settle) {
    const Marks marks{map_.bytes(), map_.offsets(), map_.begin_search(Rule::first_way_is_best ? 1 : 2)};
    SearchCounts<AnyProbe> counts;
    Extents<AnyProbe> extents;
    queue_.reset();
    for (const Point source : sources) {
      const Cell cell = map_.cell(source);
      if (std::exchange(marks.bytes[cell], marks.open) < marks.open) queue_.push(0, cell);
      if constexpr (!Rule::first_way_is_best) labels_[cell] = 0;
      counts.pushes += 1;
    }
    // Neighbours are first listed, without a branch that walls would mislead, and then queued.
    std::array<Cell, directions * BucketRing::chunk_cells + 1> improved;
    for (bool is_done = false; !is_done && queue_.advance();) {
      const std::uint64_t bucket = queue_.current();
      queue_.take([&, marks](std::span<const Cell> cells) {
        Cell* end = improved.data();
        extents.note(counts.waiting(), bucket);
        counts.pops += cells.size();
        if constexpr (!Rule::first_way_is_best) prefetch(cells, marks);
        for (const Cell cell : cells) {
          if (!Rule::first_way_is_best && !close(cell, marks)) continue;
          probe.expand(map_.point(cell));
          is_done |= settle(cell, Rule::first_way_is_best ? static_cast<double>(bucket) : labels_[cell]);
          if constexpr (AnyProbe::counts) counts.generated += legal_steps(cell, marks);
          end = relax(cell, marks, end);
        }
        counts.pushes += end - improved.data();
        for (const Cell cell : std::span(improved.data(), end)) queue_.push(bucket_of(cell, bucket), cell);
      });
    }
    for (const Point source : sources)
      map_.end_search(source, std::min<std::size_t>(queue_.current() + 2, Grid::max_side));
    counts.report(probe);
    extents.report(probe, std::is_same_v<Rule, UnitRule>);
  }

  // A wide frontier does not stay in cache, and a mispredicted branch would keep its misses from overlapping.
  void prefetch(std::span<const Cell> cells, const Marks& marks) const {
    for (const Cell cell : cells) {
      for (const Cell near : {cell + marks.offsets[0], cell, cell + marks.offsets[2]}) {
        prefetch_line(&labels_[near]);
        prefetch_line(&rule_.costs[near]);
        prefetch_line(&marks.bytes[near]);
      }
    }
  }

  // False if a cheaper way has done so already.
  static bool close(Cell cell, const Marks& marks) {
    if (marks.bytes[cell] >= marks.closed) return false;
    marks.bytes[cell] += CellMap::mark_step;
    return true;
  }

  // Lists the neighbours that the cell improves, and returns the list's new end.
  [[gnu::always_inline]] Cell* relax(Cell cell, const Marks& marks, Cell* end) {
    std::uint8_t* const bytes = marks.bytes;
    const Rule rule = rule_;
    [[maybe_unused]] double* const labels = labels_.data();
    [[maybe_unused]] const double label = Rule::first_way_is_best ? 0 : labels[cell];
    std::array<unsigned, directions> seen;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < directions; ++direction)
      seen[direction] = bytes[cell + marks.offsets[direction]];
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < directions; ++direction) {
      const Cell next = cell + marks.offsets[direction];
      const unsigned byte = seen[direction];
      unsigned improves = byte < marks.open ? 1 : 0;
      if constexpr (!Rule::first_way_is_best) {
        unsigned is_legal = byte < marks.closed ? 1 : 0;
        double through = label;
        if (direction >= 4 && rules.is_euclidean) {
          // Diagonal i + 4 lies between straight steps i and i + 1.
          const unsigned side = direction % 4;
          const unsigned other_side = (direction + 1) % 4;
          is_legal &= unsigned{seen[side] < CellMap::wall} & unsigned{seen[other_side] < CellMap::wall};
          through +=
              rule.long_diagonal(cell, next, cell + marks.offsets[side], cell + marks.offsets[other_side]);
        } else {
          through += rule.straight(cell, next);
        }
        // Distances sort as their bits do, and those can be chosen without a branch.
        const auto old = std::bit_cast<std::uint64_t>(labels[next]);
        const auto offered = std::bit_cast<std::uint64_t>(through);
        improves = is_legal & (improves | unsigned{offered < old});
        labels[next] = std::bit_cast<double>(old ^ ((old ^ offered) & -std::uint64_t{improves}));
      }
      bytes[next] = static_cast<std::uint8_t>(byte ^ ((byte ^ (marks.open | direction)) & -improves));
      *end = next;
      end += improves;
    }
    return end;
  }

  std::uint64_t bucket_of(Cell cell, std::uint64_t current) const {
    if constexpr (Rule::first_way_is_best) {
      return current + rule_.cost_of(cell);
    } else {
      // Rounding must not put it in the bucket that is being emptied.
      return std::max<std::uint64_t>(current + 1, static_cast<std::int64_t>(labels_[cell] / bucket_width_));
    }
  }

  static unsigned legal_steps(Cell cell, const Marks& marks) {
    const auto open = [&](unsigned direction) -> unsigned {
      return marks.bytes[cell + marks.offsets[direction]] < CellMap::wall;
    };
    unsigned legal = 0;
    for (unsigned direction = 0; direction < directions; ++direction) {
      const bool needs_sides = direction >= 4 && !rules.cuts_corners;
      legal += open(direction) & (needs_sides ? open(direction % 4) & open((direction + 1) % 4) : 1);
    }
    return legal;
  }

  const Grid& grid_;
  CellCosts costs_;
  Rule rule_;
  CellMap map_;
  double bucket_width_;
  BucketRing queue_;
  Buffer<double> labels_;
};

template <Moves Allowed, class Stored>
std::unique_ptr<Solver> prepare_for_rule(const Setup& setup) {
  if (setup.step_cost == StepCostRule::mean)
    return prepare<Dijkstra<Allowed, AnyRule<Stored, StepCostRule::mean>>>(setup);
  if constexpr (std::is_integral_v<Stored> && !rules_of(Allowed).is_euclidean) {
    return prepare<Dijkstra<Allowed, WholeEnterRule>>(setup);
  } else {
    return prepare<Dijkstra<Allowed, AnyRule<Stored, StepCostRule::enter>>>(setup);
  }
}

template <Moves Allowed>
std::unique_ptr<Solver> prepare_for_costs(const Setup& setup) {
  if (longest_step(setup.costs) > most_buckets) return prepare_with<BestFirst<CostGuide>>(setup, 0.0);
  if (!setup.costs.empty())
    return setup.costs.are_whole() ? prepare_for_rule<Allowed, std::uint16_t>(setup)
                                   : prepare_for_rule<Allowed, double>(setup);
  // Octile lengths without costs must be exact, which takes whole numbers.
  if constexpr (rules_of(Allowed).is_euclidean) {
    return prepare<BestFirst<ConsistentGuide<false>>>(setup);
  } else {
    return prepare<Dijkstra<Allowed, UnitRule>>(setup);
  }
}

}  // namespace

SolverInfo dijkstra() {
  return {.name = "dijkstra",
          .summary = "Dijkstra's search with a bucket queue",
          .prepare =
              [](const Setup& setup) {
                return with_moves(setup.moves, [&](auto moves) { return prepare_for_costs<moves>(setup); });
              },
          .shortest = true,
          .moves = {Moves::four, Moves::eight, Moves::octile},
          .expands = "cells",
          .costs = true,
          .tasks = {TaskKind::path, TaskKind::nearest, TaskKind::field}};
}

}  // namespace mazebench::solvers
