#include "mazebench/bench/measure/shared_problem.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "mazebench/common/pages.hpp"

namespace mazebench::bench {
namespace {

// The grid's rows follow it, then the goals, and then the rows of the costs.
struct ProblemHeader {
  Point size;
  Moves moves;
  StepCostRule step_cost;
  TaskKind task;
  std::size_t goals;
  std::size_t cost_bytes;  // for a cell
  std::size_t cost_stride;
};

std::size_t row_bytes(const Grid& grid) {
  return sizeof(std::uint64_t) * (grid.row(grid.height()) - grid.row(0));
}

std::size_t cell_bytes(const CellCosts& costs) {
  return costs.empty() ? 0 : costs.are_whole() ? sizeof(std::uint16_t) : sizeof(double);
}

// Returns the place after them.
std::size_t read_at(int descriptor, std::size_t place, void* target, std::size_t bytes) {
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t count =
        pread(descriptor, static_cast<char*>(target) + done, bytes - done, static_cast<off_t>(place + done));
    if (count <= 0) throw std::runtime_error("cannot read the grid");
    done += count;
  }
  return place + bytes;
}

template <class Stored>
CellCosts receive_costs(int descriptor, std::size_t place, std::size_t stride, const Grid& grid) {
  std::vector<Stored> stored(grid.width());
  return {grid, [&](int y, std::span<double> row) {
            read_at(descriptor, place + sizeof(Stored) * stride * y, stored.data(),
                    sizeof(Stored) * stored.size());
            std::copy(stored.begin(), stored.end(), row.begin());
          }};
}

}  // namespace

SharedProblem::SharedProblem(const GridProblem& problem)
    : hash_(mazebench::terrain_hash(problem.grid, problem.costs)),
      memory_(memfd_create("grid", MFD_CLOEXEC), "cannot share the grid") {
  const auto& [grid, moves, costs, step_cost, task, goals] = problem;
  const auto write = [&](const void* first, std::size_t bytes) {
    memory_.write_all({static_cast<const char*>(first), bytes}, "cannot share the grid");
  };
  const ProblemHeader header{
      {grid.width(), grid.height()},           moves, step_cost, task, goals.size(), cell_bytes(costs),
      static_cast<std::size_t>(costs.stride())};
  write(&header, sizeof header);
  write(grid.row(0), row_bytes(grid));
  write(goals.data(), goals.size() * sizeof(Point));
  if (costs.empty()) return;
  const std::size_t bytes = header.cost_bytes * header.cost_stride * grid.height();
  costs.are_whole() ? write(costs.whole_row(0), bytes) : write(costs.real_row(0), bytes);
}

GridProblem receive_problem(int descriptor, Grid& grid) {
  ProblemHeader header{};
  std::size_t place = read_at(descriptor, 0, &header, sizeof header);
  grid = Grid(header.size.x, header.size.y);
  place = read_at(descriptor, place, grid.row(0), row_bytes(grid));
  GridProblem problem{grid, header.moves, {}, header.step_cost, header.task, Path(header.goals)};
  place = read_at(descriptor, place, problem.goals.data(), header.goals * sizeof(Point));
  if (header.cost_bytes == 0) return problem;
  const auto receive =
      header.cost_bytes == sizeof(double) ? receive_costs<double> : receive_costs<std::uint16_t>;
  problem.costs = receive(descriptor, place, header.cost_stride, grid);
  return problem;
}

std::int64_t bytes_of(const GridProblem& problem) {
  const std::size_t costs = cell_bytes(problem.costs) * problem.costs.stride() * (problem.grid.height() + 2);
  const std::size_t in_pages = costs < huge_page / 2 ? costs : (costs / huge_page + 1) * huge_page;
  return static_cast<std::int64_t>(row_bytes(problem.grid) + problem.goals.size() * sizeof(Point) + in_pages);
}

}  // namespace mazebench::bench
