// The task `field`.
#include "mazebench/bench/verify/plain_search.hpp"
#include "mazebench/bench/verify/tasks.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/point_text.hpp"

namespace mazebench::bench {
namespace {

// It runs while a solver's memory is measured, so it allocates nothing for an ordinary field.
class FieldCheck {
 public:
  FieldCheck(const GridProblem& problem, const DistanceField& field)
      : problem_(problem), field_(field), tolerance_(tolerance_of(problem)) {}

  Checked run(std::span<const Point> sources) {
    for (const Point source : sources) {
      if (at(source) != 0) return fault_at(source, "is a source");
    }
    Answer answer{.length = {}};
    for (int y = 0; y < problem_.grid.height(); ++y) {
      for (int x = 0; x < problem_.grid.width(); ++x) {
        if (std::string fault = look_at({x, y}); !fault.empty()) return fault_at({x, y}, fault);
        if (at({x, y}) == HUGE_VAL) continue;
        ++answer.reached;
        answer.length.straight = std::max(answer.length.straight, at({x, y}));
      }
    }
    if (const std::optional<Point> cell = first_unjoined(sources))
      return fault_at(*cell, "no path from a source is so short");
    return {answer};
  }

 private:
  double at(Point cell) const { return field_[problem_.grid.index_of(cell)]; }

  Checked fault_at(Point cell, std::string_view but) const {
    return {.fault = fmt::format("the cell {} has the distance {}, but {}", to_string(cell), at(cell), but)};
  }

  // Calls visit(neighbour, excess) for each step into the cell from one that is reached. The excess is 0 if
  // the step is tight, and negative if it would improve the cell.
  void for_each_way_in(Point cell, auto visit) const {
    for (const Point step : steps_of(problem_.moves)) {
      const Point from = cell + step;
      if (step_fault(problem_.grid, problem_.moves, cell, from) != nullptr || at(from) == HUGE_VAL) continue;
      const double cost = length_of_step(problem_, from, cell).value();
      const double through = at(from) + cost;
      // Errors add up along a path. So a step may be off by a share of its own cost, and beyond that only by
      // the rounding of a few operations.
      const double slack = tolerance_ == 0 ? 0 : tolerance_ / 2 * cost + 0x1p-50 * through;
      visit(from, std::abs(through - at(cell)) <= slack ? 0 : through - at(cell));
    }
  }

  std::string look_at(Point cell) {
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
    if (!has_lower_parent && at(cell) < HUGE_VAL) ++parentless_;
    return "";
  }

  // A chain of ever lower parents ends at a cell that has none. If those are just the sources, all is well.
  // But a step may be too cheap to show in a large distance, and then only a flood can tell.
  std::optional<Point> first_unjoined(std::span<const Point> sources) const {
    if (parentless_ == 1) return std::nullopt;
    Grid unjoined = problem_.grid;
    Path joined;
    const auto join = [&](Point cell) {
      if (unjoined.is_open(cell)) joined.push_back(cell);
      unjoined.set_open(cell, false);
    };
    std::for_each(sources.begin(), sources.end(), join);
    if (parentless_ == joined.size()) return std::nullopt;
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
  std::size_t parentless_ = 0;  // reached cells that no lower one has a tight step to
};

}  // namespace

Checked check_field(const GridProblem& problem, std::span<const Point> sources, const DistanceField& field) {
  if (std::ssize(field) != problem.grid.cells())
    return {.fault =
                fmt::format("the field has {} distances, for {} cells", field.size(), problem.grid.cells())};
  return FieldCheck(problem, field).run(sources);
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
