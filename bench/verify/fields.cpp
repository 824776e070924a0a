// The task `field`.
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <bit>
#include <cmath>

#include "mazebench/bench/verify/plain_search.hpp"
#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/point_text.hpp"

namespace mazebench::bench {
namespace {

// Errors add up along a path. So a step may be off by a share of its own cost, and beyond that only by the
// rounding of a few operations.
double slack_of(double tolerance, double step, double distance) {
  return tolerance == 0 ? 0 : tolerance / 2 * step + 0x1p-50 * distance;
}

// Some cells of a row, with the least that any step offers each. The loops are plain enough for vector
// instructions, and leave few cells to be looked at one by one.
struct Stretch {
  static constexpr int most_cells = 64;
  using Line = std::array<double, most_cells + 2>;  // with a cell more at each end

  Stretch(const GridProblem& problem, const DistanceField& field, Point first)
      : least_share(problem.step_cost == StepCostRule::mean ? 0.35 : 1),
        cells(std::min(most_cells, problem.grid.width() - first.x)) {
    for (int row = 0; row < 3; ++row) load(problem, field, first + Point{-1, row - 1}, row);
    offers.fill(HUGE_VAL);
    const bool takes_mean = problem.step_cost == StepCostRule::mean;
    for (const Point step : steps_of(problem.moves)) {
      const double* const distance = &distances[1 + step.y][1 + step.x];
      const double* const cost = &costs[1 + step.y][1 + step.x];
      const double* const own = &costs[1][1];
      if (step.x == 0 || step.y == 0 || !has_true_diagonals(problem.moves)) {
        for (int i = 0; i < most_cells; ++i)
          offers[i] = std::min(offers[i], distance[i] + (takes_mean ? (own[i] + cost[i]) / 2 : own[i]));
        continue;
      }
      const double* const side = &costs[1][1 + step.x];
      const double* const other_side = &costs[1 + step.y][1];
      for (int i = 0; i < most_cells; ++i) {
        const double mean = (own[i] + cost[i] + side[i] + other_side[i]) / 4;
        const double paid = !takes_mean && mean < HUGE_VAL ? own[i] : mean;
        offers[i] = std::min(offers[i], distance[i] + std::numbers::sqrt2 * paid);
      }
    }
  }

  // Walls and the outside cost infinity.
  void load(const GridProblem& problem, const DistanceField& field, Point first, int row) {
    const Grid& grid = problem.grid;
    const int begin = first.x < 0 ? 1 : 0;
    const int end =
        first.y < 0 || first.y == grid.height() ? begin : std::min(most_cells + 2, grid.width() - first.x);
    if (end - begin < most_cells + 2) {
      distances[row].fill(HUGE_VAL);
      costs[row].fill(HUGE_VAL);
    }
    if (begin == end) return;
    std::copy_n(&field[grid.index_of(first + Point{begin, 0})], end - begin, &distances[row][begin]);
    const auto copy_costs = [&](auto cost_at) {
      for (int i = begin; i < end; ++i) costs[row][i] = cost_at(first.x + i);
    };
    if (problem.costs.empty()) {
      copy_costs([](int) { return 1.0; });
    } else if (problem.costs.are_whole()) {
      copy_costs([whole = problem.costs.whole_row(first.y)](int x) { return whole[x]; });
    } else {
      copy_costs([real = problem.costs.real_row(first.y)](int x) { return real[x]; });
    }
    static_assert(most_cells == 64, "a stretch is one word of the grid");
    const std::uint64_t* const word = grid.row(first.y) + (first.x + 1) / 64;
    for (std::uint64_t walls = ~*word; walls != 0; walls &= walls - 1)
      costs[row][1 + std::countr_zero(walls)] = HUGE_VAL;
    if (word[-1] >> 63 == 0) costs[row].front() = HUGE_VAL;
    if ((word[1] & 1) == 0) costs[row].back() = HUGE_VAL;
  }

  // Whether the best step is tight and comes from a lower cell, or nothing reaches the cell.
  bool is_plainly_right(int i, double tolerance) const {
    const double distance = distances[1][i + 1];
    const double least_step = least_share * costs[1][i + 1];
    const bool is_tight = std::abs(offers[i] - distance) <= slack_of(tolerance, least_step, distance);
    const bool has_lower_parent =
        distance < HUGE_VAL && least_step < HUGE_VAL && least_step > 0x1p-48 * distance;
    return (is_tight && has_lower_parent) || (distance == HUGE_VAL && offers[i] == HUGE_VAL);
  }

  double least_share;  // of a cell's cost, that any step into it pays
  int cells;
  std::array<Line, 3> distances;
  std::array<Line, 3> costs;
  std::array<double, most_cells> offers;
};

// It runs while a solver's memory is measured, so it allocates nothing for an ordinary field.
class FieldCheck {
 public:
  FieldCheck(const GridProblem& problem, const DistanceField& field)
      : problem_(problem),
        field_(field),
        tolerance_(
            tolerance_of({problem.grid, problem.moves, problem.costs, problem.step_cost, TaskKind::field})) {}

  Checked run(std::span<const Point> sources, bool on_threads) const {
    for (const Point source : sources) {
      if (at(source) != 0) return {.fault = fault_at(source, "is a source")};
    }
    const tbb::blocked_range all(0, problem_.grid.height(), 16 + cells_for_a_thread / problem_.grid.width());
    const auto scan = [&](tbb::blocked_range<int> rows, Tally tally) {
      for (int y = rows.begin(); y < rows.end() && tally.fault.empty(); ++y) tally = tally + scan_row(y);
      return tally;
    };
    const Tally tally = on_threads ? tbb::parallel_reduce(all, Tally{}, scan, std::plus()) : scan(all, {});
    if (!tally.fault.empty()) return {.fault = tally.fault};
    if (const std::optional<Point> cell = first_unjoined(sources, tally.parentless))
      return {.fault = fault_at(*cell, "no path from a source is so short")};
    Answer answer{.length = {tally.farthest}};
    answer.reached = tally.reached;
    return {answer};
  }

 private:
  static constexpr int cells_for_a_thread = 1 << 15;

  // Of some rows.
  struct Tally {
    Tally operator+(const Tally& later) const {
      return {reached + later.reached, std::max(farthest, later.farthest), parentless + later.parentless,
              fault.empty() ? later.fault : fault};
    }

    std::uint32_t reached = 0;
    double farthest = 0;
    std::size_t parentless = 0;  // reached cells that no lower one has a tight step to
    std::string fault{};
  };

  Tally scan_row(int y) const {
    std::uint32_t reached = 0;
    double farthest = 0;
    std::size_t parentless = 0;
    for (int first = 0; first < problem_.grid.width(); first += Stretch::most_cells) {
      const Stretch stretch(problem_, field_, {first, y});
      for (int i = 0; i < stretch.cells; ++i) {
        if (const Point cell{first + i, y}; !stretch.is_plainly_right(i, tolerance_)) {
          if (const std::string fault = look_at(cell, parentless); !fault.empty())
            return {.fault = fault_at(cell, fault)};
        }
        const double distance = stretch.distances[1][i + 1];
        reached += distance < HUGE_VAL ? 1 : 0;
        farthest = std::max(farthest, distance < HUGE_VAL ? distance : 0);
      }
    }
    return {reached, farthest, parentless};
  }

  double at(Point cell) const { return field_[problem_.grid.index_of(cell)]; }

  std::string fault_at(Point cell, std::string_view but) const {
    return fmt::format("the cell {} has the distance {}, but {}", to_string(cell), at(cell), but);
  }

  // Calls visit(neighbour, excess) for each step into the cell from one that is reached. The excess is 0 if
  // the step is tight, and negative if it would improve the cell.
  void for_each_way_in(Point cell, auto visit) const {
    for (const Point step : steps_of(problem_.moves)) {
      const Point from = cell + step;
      if (step_fault(problem_.grid, problem_.moves, cell, from) != nullptr || at(from) == HUGE_VAL) continue;
      const double cost = length_of_step(problem_, from, cell).value();
      const double through = at(from) + cost;
      const double slack = slack_of(tolerance_, cost, through);
      visit(from, std::abs(through - at(cell)) <= slack ? 0 : through - at(cell));
    }
  }

  std::string look_at(Point cell, std::size_t& parentless) const {
    if (!problem_.grid.is_open(cell)) return at(cell) == HUGE_VAL ? "" : "is a wall";
    if (!(at(cell) >= 0)) return "that is no distance";
    std::optional<Point> better;
    bool has_lower_parent = false;
    for_each_way_in(cell, [&](Point from, double excess) {
      if (excess < 0) better = from;
      has_lower_parent |= excess == 0 && at(from) < at(cell);
    });
    if (better)
      return fmt::format("a step from {}, which has {}, gives less", to_string(*better), at(*better));
    if (!has_lower_parent && at(cell) < HUGE_VAL) ++parentless;
    return "";
  }

  // A chain of ever lower parents ends at a cell that has none. If those are just the sources, all is well.
  // But a step may be too cheap to show in a large distance, and then only a flood can tell.
  std::optional<Point> first_unjoined(std::span<const Point> sources, std::size_t parentless) const {
    if (parentless == 1) return std::nullopt;
    Grid unjoined = problem_.grid;
    Path joined;
    const auto join = [&](Point cell) {
      if (unjoined.is_open(cell)) joined.push_back(cell);
      unjoined.set_open(cell, false);
    };
    std::for_each(sources.begin(), sources.end(), join);
    if (parentless == joined.size()) return std::nullopt;
    while (!joined.empty()) {
      const Point parent = joined.back();
      joined.pop_back();
      for (const Point step : steps_of(problem_.moves)) {
        if (!unjoined.is_open(parent + step)) continue;
        for_each_way_in(parent + step, [&](Point from, double excess) {
          if (from == parent && excess == 0) join(parent + step);
        });
      }
    }
    for (int y = 0; y < unjoined.height(); ++y) {
      for (int x = 0; x < unjoined.width(); ++x) {
        if (unjoined.is_open({x, y}) && at({x, y}) < HUGE_VAL) return Point{x, y};
      }
    }
    return std::nullopt;
  }

  const GridProblem& problem_;
  const DistanceField& field_;
  double tolerance_;
};

}  // namespace

Checked check_field(const GridProblem& problem, std::span<const Point> sources, const DistanceField& field,
                    bool on_threads) {
  if (std::ssize(field) != problem.grid.cells())
    return {.fault =
                fmt::format("the field has {} distances, for {} cells", field.size(), problem.grid.cells())};
  return FieldCheck(problem, field).run(sources, on_threads);
}

const TaskRules field_rules{
    .ask = [](Solver& solver, const GridProblem&, Query query,
              Probe* probe) { return SolverReply{.field = solver.distances({query.start}, probe)}; },
    .check = [](const GridProblem& problem, Query query,
                const SolverReply& reply) { return check_field(problem, {&query.start, 1}, reply.field); },
    .reference =
        [](const GridProblem& problem, Query query) {
          Answer answer;
          for_each_by_distance(problem, query.start, [&](Point, Length length) {
            answer = {length, answer.reached + 1};
            return true;
          });
          return answer;
        }};

}  // namespace mazebench::bench
