// Returns a shortest path under any moves, by the solver that suits the grid and the query. The look at
// the grid reads a sample of its rows, and counts in the time like all else. It loses a little to the solver
// that it picks, and more when the sample misleads it.
#include <bit>

#include "mazebench/algorithms/parallel/engine/lattice.hpp"
#include "mazebench/algorithms/solver.hpp"

namespace mazebench::solvers {
namespace {

// Whether there are about as many steps between open cells as open cells, which is so in a maze with few
// loops.
bool is_tree_like(const Grid& grid) {
  constexpr int samples = 32;
  std::int64_t cells = 0;
  std::int64_t edges = 0;
  for (int first = 0; first < grid.height(); first += std::max(2, grid.height() / samples)) {
    // Two rows, because rooms and pillars alternate.
    for (int y = first; y < std::min(first + 2, grid.height()); ++y) {
      const std::uint64_t* row = grid.row(y);
      for (int word = 0; word < grid.words_per_row(); ++word) {
        cells += std::popcount(row[word]);
        edges += std::popcount(row[word] & (row[word] >> 1 | row[word + 1] << 63)) +
                 std::popcount(row[word] & grid.row(y + 1)[word]);
      }
    }
  }
  return 100 * edges <= 101 * cells;
}

class Automatic {
 public:
  explicit Automatic(const Setup& setup) : grid_(setup.grid), moves_(setup.moves) {
    // Among pillars no octile diagonal is legal.
    if (moves_ == Moves::octile && NodeLayout::of(grid_).pitch == 2) moves_ = Moves::four;
    contracts_ = moves_ == Moves::four && is_tree_like(grid_);
  }

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    Solver& solver = choose(query);
    if constexpr (AnyProbe::counts) return solver.search(query, probe);
    return solver.search(query);
  }

 private:
  Solver& choose(Query query) {
    // Contraction always costs the whole area, which does not pay between ends that are close together.
    const Point apart = query.goal - query.start;
    const double distance = std::abs(apart.x) + std::abs(apart.y);
    if (contracts_ && 256 * distance * distance >= static_cast<double>(grid_.cells()))
      return prepared(for_mazes_, "parallel-contract");
    return prepared(general_, moves_ == Moves::octile ? "jps" : "parallel-frontier");
  }

  // Only the solver that a query needs is prepared, within that query's time.
  Solver& prepared(std::unique_ptr<Solver>& solver, std::string_view name) const {
    if (!solver) solver = make_solver(name, grid_, moves_);
    return *solver;
  }

  const Grid& grid_;
  Moves moves_;
  bool contracts_ = false;
  std::unique_ptr<Solver> for_mazes_;
  std::unique_ptr<Solver> general_;
};

}  // namespace

SolverInfo automatic() {
  return {.name = "auto",
          .summary = "picks among our solvers from a look at the grid",
          .prepare = prepare<Automatic>,
          .shortest = true,
          .parallel = true,
          .moves = {Moves::four, Moves::eight, Moves::octile}};
}

}  // namespace mazebench::solvers
