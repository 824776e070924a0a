// What a solver is, and the built-in ones. docs/writing-a-solver.md walks through a new one.
//
//   class Mine {
//    public:
//     explicit Mine(const Setup& setup);          // the preparation
//     Path search(Query query, auto& probe);      // or without the probe; called once for each query
//     Path nearest(Point start, const std::vector<Point>& goals, auto& probe);  // only for those tasks
//     DistanceField distances(const std::vector<Point>& sources, auto& probe);
//   };
//   SolverInfo info{.name = "mine", .summary = "...", .prepare = prepare<Mine>};
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <type_traits>

#include "mazebench/algorithms/probe.hpp"
#include "mazebench/grid/parameters.hpp"
#include "mazebench/grid/problem.hpp"

namespace mazebench {

inline constexpr std::size_t default_stack_limit = std::size_t{1} << 30;

// All that a preparation may see. The grid outlives the solver; the Setup does not.
struct Setup {
  const Grid& grid;
  Moves moves = Moves::four;
  Parameters parameters{};
  std::size_t stack_limit = default_stack_limit;
  // The threads that the solver may keep busy, its caller's included. 1 unless it is declared parallel.
  int threads = 1;
  // For the preparation's own work. Null in timed runs, and gone when the preparation ends.
  Probe* probe = nullptr;
  // The file that SolverInfo::build writes and the preparation reads. It lasts as long as the solver.
  std::filesystem::path index{};
  // Empty unless the solver is declared to take costs and the grid has some.
  CellCosts costs{};
  StepCostRule step_cost = StepCostRule::enter;

  // Its `cost_of` gives the cost of a step.
  GridProblem problem() const { return {grid, moves, costs, step_cost}; }
};

// Thrown by a solver that finds its stack used up.
struct StackOverflow : std::runtime_error {
  using std::runtime_error::runtime_error;
};

namespace detail {
[[noreturn]] inline void fail_for_method(const char* name) {
  throw InputError(std::string("the solver has no method ") + name);
}
}  // namespace detail

// A prepared solver. Every cell that it is given must be open, and no list may be empty.
class Solver {
 public:
  virtual ~Solver() = default;
  virtual Path search(Query query) = 0;
  virtual Path search(Query query, Probe& probe) = 0;

  // These throw InputError unless the solver has that task. The probe may be null.
  virtual Path nearest(Point /*start*/, const std::vector<Point>& /*goals*/, Probe* = nullptr) {
    detail::fail_for_method("nearest");
  }
  virtual DistanceField distances(const std::vector<Point>& /*sources*/, Probe* = nullptr) {
    detail::fail_for_method("distances");
  }
};

namespace detail {

// The three methods of a plain class. Each can be called just where the class has it.
struct Search {
  static constexpr const char* name = "search";

  template <class Plain, class... Given>
  auto operator()(Plain& plain, Given&... given) const -> decltype(plain.search(given...)) {
    return plain.search(given...);
  }
};

struct Nearest {
  static constexpr const char* name = "nearest";

  template <class Plain, class... Given>
  auto operator()(Plain& plain, Given&... given) const -> decltype(plain.nearest(given...)) {
    return plain.nearest(given...);
  }
};

struct Distances {
  static constexpr const char* name = "distances";

  template <class Plain, class... Given>
  auto operator()(Plain& plain, Given&... given) const -> decltype(plain.distances(given...)) {
    return plain.distances(given...);
  }
};

template <class Result, class Method, class... Given>
concept HasMethod = std::is_invocable_r_v<Result, Method, Given&...> ||
                    std::is_invocable_r_v<Result, Method, Given&..., NoProbe&>;

// With a probe, if the method takes one.
template <class Result, class Method, class... Given>
Result call_method([[maybe_unused]] Probe* probe, [[maybe_unused]] Given&... given) {
  if constexpr (std::is_invocable_r_v<Result, Method, Given&..., Probe&>) {
    if (probe != nullptr) return Method{}(given..., *probe);
  }
  if constexpr (std::is_invocable_r_v<Result, Method, Given&...>) {
    return Method{}(given...);
  } else if constexpr (HasMethod<Result, Method, Given...>) {
    NoProbe none;
    return Method{}(given..., none);
  } else {
    fail_for_method(Method::name);
  }
}

}  // namespace detail

// Puts a plain class behind one virtual call for each task. The extra arguments go to its constructor.
template <class Plain, class... Extra>
std::unique_ptr<Solver> prepare_with(const Setup& setup, const Extra&... extra) {
  using Cells = const std::vector<Point>;
  static_assert(detail::HasMethod<Path, detail::Search, Plain, Query> ||
                    detail::HasMethod<Path, detail::Nearest, Plain, Point, Cells> ||
                    detail::HasMethod<DistanceField, detail::Distances, Plain, Cells>,
                "a solver needs Path search(Query), perhaps with `auto& probe`, or nearest or distances");

  class Adapter final : public Solver {
   public:
    explicit Adapter(const Setup& given, const Extra&... more) : plain_(given, more...) {}

    Path search(Query query) override { return find_path(query, nullptr); }
    Path search(Query query, Probe& probe) override { return find_path(query, &probe); }

    Path nearest(Point start, Cells& goals, Probe* probe) override {
      return detail::call_method<Path, detail::Nearest>(probe, plain_, start, goals);
    }

    DistanceField distances(Cells& sources, Probe* probe) override {
      return detail::call_method<DistanceField, detail::Distances>(probe, plain_, sources);
    }

   private:
    Path find_path(Query query, Probe* probe) {
      return detail::call_method<Path, detail::Search>(probe, plain_, query);
    }

    Plain plain_;
  };
  return std::make_unique<Adapter>(setup, extra...);
}

template <class Plain>
std::unique_ptr<Solver> prepare(const Setup& setup) {
  return prepare_with<Plain>(setup);
}

struct SolverInfo {
  std::string name;
  std::string summary;
  // May throw InputError to decline a grid; the case is then skipped.
  std::function<std::unique_ptr<Solver>(const Setup&)> prepare;
  // Promises a shortest path on every grid.
  bool shortest = false;
  // Uses Setup::threads threads: those of the current oneTBB arena, OpenMP's, or its own.
  bool parallel = false;
  std::vector<Moves> moves{Moves::four, Moves::eight};
  bool needs_no_loops = false;
  std::vector<Parameter> parameters{};
  // Promises that no path is longer than so many times the shortest: at least 1, or infinity for no promise.
  // Where it is set, it decides, and `shortest` does not.
  std::function<double(const Parameters&)> bound{};
  // What `expanded` counts, as a plural that a figure can print, such as "jump points".
  std::string expands{};
  // Writes an index of the grid to Setup::index, once, for any number of preparations in other processes.
  // It may decline a grid as `prepare` does.
  std::function<void(const Setup&)> build{};
  // Heeds Setup::costs and Setup::step_cost. If not, a grid with costs is skipped.
  bool costs = false;
  std::vector<TaskKind> tasks{TaskKind::path};
  // Its time can grow with the square of the cells, or faster. It then runs only when it is named, and
  // `check` gives it no large grid.
  bool can_be_quadratic = false;
  // For a bound that also depends on the moves. Where it is set, it decides.
  std::function<double(const Parameters&, Moves)> bound_under{};
};

const std::vector<SolverInfo>& builtin_solvers();

// Prepares the solver that a spec such as "parallel-bfs:grain=256" names, after building its index if it has
// one. A parallel one gets as many threads as the current oneTBB arena has. Throws InputError for an unknown
// name or parameter, or for moves that it does not support.
std::unique_ptr<Solver> make_solver(std::string_view spec, const Grid& grid, Moves moves = Moves::four,
                                    const std::vector<SolverInfo>& catalog = builtin_solvers());

// The same with costs. It also throws if the solver lacks them, or the problem's task.
std::unique_ptr<Solver> make_solver(std::string_view spec, const GridProblem& problem,
                                    const std::vector<SolverInfo>& catalog = builtin_solvers());

}  // namespace mazebench
