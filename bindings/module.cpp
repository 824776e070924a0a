// The extension _mazebench. It is private: scripts/mazebench/solving.py gives it its names and its arrays.
// Arrays pass as plain buffers, so one build serves every version of NumPy.
#include <pybind11/pybind11.h>
#include <unistd.h>

#include <cmath>
#include <sstream>

#include "cost_array.hpp"
#include "forking.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/generators/generator.hpp"
#include "mazebench/grid/grid_file.hpp"
#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/packed_grid.hpp"
#include "mazebench/grid/reading.hpp"
#include "mazebench/grid/symbol_costs.hpp"
#include "prepared_solver.hpp"

namespace mazebench {
namespace {
namespace py = pybind11;

// While Python ends, it stops any other thread that asks for its lock. Unwinding would then free Python's
// objects without that lock, so the thread stays here.
void return_to_interpreter(PyThreadState* thread) {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    while (true) pause();
  }
}

auto without_interpreter(const auto& action) {
  std::optional<ForkGuard> guard(std::in_place);
  PyThreadState* const thread = PyEval_SaveThread();
  std::optional<decltype(action())> result;
  std::exception_ptr error;
  try {
    result.emplace(action());
  } catch (...) {
    error = std::current_exception();
  }
  guard.reset();
  return_to_interpreter(thread);
  if (!result) std::rethrow_exception(error);
  return std::move(*result);
}

Point open_cell(const Grid& grid, py::handle point, const char* role) {
  std::array<Py_ssize_t, 2> place{};
  const bool is_pair = PySequence_Check(point.ptr()) != 0 && PySequence_Size(point.ptr()) == 2;
  for (int i = 0; i < 2 && is_pair && PyErr_Occurred() == nullptr; ++i) {
    const auto number = py::reinterpret_steal<py::object>(PySequence_GetItem(point.ptr(), i));
    if (number) place[i] = PyNumber_AsSsize_t(number.ptr(), nullptr);
  }
  if (!is_pair || PyErr_Occurred() != nullptr) {
    PyErr_Clear();
    fail("the {} must be two whole numbers, (row, column), not {}", role,
         in_quotes(std::string(py::repr(point))));
  }
  const auto [row, column] = place;
  if (row < 0 || column < 0 || row >= grid.height() || column >= grid.width()) {
    fail("the {} ({}, {}) is outside the grid, which has {} rows and {} columns", role, row, column,
         grid.height(), grid.width());
  }
  const Point cell{static_cast<int>(column), static_cast<int>(row)};
  if (!grid.is_open(cell))
    fail("the {} ({}, {}) is on a wall; a point is (row, column), and True is open", role, row, column);
  return cell;
}

std::vector<Point> open_cells(const Grid& grid, const py::list& points, const char* role) {
  std::vector<Point> cells;
  cells.reserve(points.size());
  for (const py::handle point : points) cells.push_back(open_cell(grid, point, role));
  return cells;
}

// A number for each cell, which Python sees as a buffer.
struct Numbers {
  std::vector<double> values;
};

py::object costs_of(const Maze& maze) {
  if (maze.costs.empty()) return py::none();
  Numbers costs{std::vector(maze.grid.cells(), HUGE_VAL)};
  for (int y = 0; y < maze.grid.height(); ++y) {
    for (int x = 0; x < maze.grid.width(); ++x) {
      if (maze.grid.is_open({x, y})) costs.values[maze.grid.index_of({x, y})] = maze.costs.at({x, y});
    }
  }
  return py::cast(std::move(costs));
}

py::tuple maze_parts(const Maze& maze, std::optional<Query> ends) {
  const Grid& grid = maze.grid;
  const auto pair_of = [](Point cell) { return py::object(py::make_tuple(cell.y, cell.x)); };
  return py::make_tuple(py::bytes(pack_grid(grid)), grid.height(), grid.width(),
                        ends ? pair_of(ends->start) : py::none(), ends ? pair_of(ends->goal) : py::none(),
                        costs_of(maze));
}

py::tuple generate_maze(const std::string& spec, std::int64_t rows, std::int64_t columns,
                        std::uint64_t seed) {
  Grid::check_size(columns, rows);
  const Maze maze = without_interpreter(
      [&] { return generate(spec, static_cast<int>(columns), static_cast<int>(rows), seed); });
  return maze_parts(maze,
                    maze.starts.empty() ? std::nullopt : std::optional(Query{maze.starts[0], maze.goals[0]}));
}

py::tuple read_maze_file(const std::string& path, const std::string& walls, bool invert,
                         const std::string& cell_size, bool keep_margin, const std::string& costs,
                         py::list& notes, py::list& queries) {
  ReadOptions options{.walls = walls, .invert = invert, .keep_margin = keep_margin};
  if (!cell_size.empty())
    options.cell_size = at_place("cell_size", [&] { return parse_cell_size(cell_size); });
  if (!costs.empty()) options.costs = at_place("costs", [&] { return resolve_costs(costs); });
  std::vector<std::string> heard;
  options.note = [&](const std::string& note) { heard.push_back(note); };
  std::optional<Query> ends;
  const Maze maze = without_interpreter([&] {
    Reading reading(path, options);
    try {
      ends = reading.choose_ends().query;
    } catch (const InputError& error) {
      heard.push_back(fmt::format("{}; so it has no one start and goal", error.what()));
    }
    return std::move(reading.maze());
  });
  for (const std::string& note : heard) notes.append(py::bytes(note));
  for (const Query query : queries_of(path))
    queries.append(py::make_tuple(py::make_tuple(query.start.y, query.start.x),
                                  py::make_tuple(query.goal.y, query.goal.x)));
  return maze_parts(maze, ends);
}

// `packed` is the bits, the rows, the columns, and whether the bits go by columns.
Maze take_maze(const py::tuple& packed, const py::object& costs) {
  const py::buffer_info view = py::buffer(packed[0]).request();
  const PackedGrid bits{{static_cast<const char*>(view.ptr), static_cast<std::size_t>(view.size)},
                        packed[2].cast<std::int64_t>(),
                        packed[1].cast<std::int64_t>(),
                        packed[3].cast<bool>()};
  const py::buffer_info numbers = costs.is_none() ? py::buffer_info() : py::buffer(costs).request();
  return without_interpreter([&] {
    Maze maze{unpack_grid(bits)};
    if (numbers.ptr != nullptr) maze.costs = take_costs(numbers, maze.grid);
    return maze;
  });
}

py::bytes grid_file_of(const py::tuple& packed, const py::object& costs, const py::list& starts,
                       const py::list& goals, const py::list& queries) {
  GridFile file{take_maze(packed, costs)};
  const Grid& grid = file.maze.grid;
  file.maze.starts = open_cells(grid, starts, "start");
  file.maze.goals = open_cells(grid, goals, "goal");
  for (const py::handle ends : queries)
    file.queries.push_back(
        {open_cell(grid, ends[py::int_(0)], "start"), open_cell(grid, ends[py::int_(1)], "goal")});
  std::ostringstream out;
  write_grid_file(out, file);
  return std::move(out).str();
}

std::unique_ptr<PreparedSolver> prepare_solver(const py::tuple& packed, const std::string& spec,
                                               const std::string& moves, int threads, const py::object& costs,
                                               const std::string& step_cost) {
  Maze maze = take_maze(packed, costs);
  return without_interpreter([&] {
    return std::make_unique<PreparedSolver>(std::move(maze.grid), maze.costs,
                                            at_place("step_cost", [&] { return parse_step_cost(step_cost); }),
                                            spec, parse_moves(moves), threads);
  });
}

bool can_be_quadratic(const std::string& spec) {
  return SolverChoice(spec, builtin_solvers()).info().can_be_quadratic;
}

py::tuple answer_parts(Found found) {
  const double length = found.answer.length.value();
  const std::size_t cells = found.path.size();
  return py::make_tuple(std::move(found), cells, length);
}

// The answer's parts; then the counts, and the explored cells with their number.
py::tuple search_with(PreparedSolver& solver, py::handle start, const py::list& goals, bool is_nearest,
                      bool explains) {
  const Point from = open_cell(solver.grid(), start, "start");
  const std::vector<Point> cells = open_cells(solver.grid(), goals, "goal");
  Explanation told;
  const py::tuple answer = answer_parts(without_interpreter([&] {
    return solver.search(is_nearest ? TaskKind::nearest : TaskKind::path, from, cells,
                         explains ? &told : nullptr);
  }));
  if (!explains) return answer;
  py::dict counts;
  for (const auto& [name, value] : told.counts) counts[py::str(name)] = value;
  const std::size_t explored = told.explored.size();
  return answer + py::make_tuple(counts, Found{std::move(told.explored), {}}, explored);
}

template <class Item>
std::span<const Item> items_of(const py::buffer_info& array) {
  return {static_cast<const Item*>(array.ptr), array.size * array.itemsize / sizeof(Item)};
}

py::tuple judge_path(const PreparedSolver& solver, py::handle start, const py::list& goals,
                     const py::buffer& turns, double bound) {
  const Point from = open_cell(solver.grid(), start, "start");
  const std::vector<Point> cells = open_cells(solver.grid(), goals, "goal");
  const py::buffer_info view = turns.request();
  return answer_parts(
      without_interpreter([&] { return solver.judge(from, cells, items_of<Point>(view), bound); }));
}

void judge_field(const PreparedSolver& solver, const py::list& sources, const py::buffer& field) {
  const py::buffer_info view = field.request();
  const std::span<const double> distances = items_of<double>(view);
  solver.judge(open_cells(solver.grid(), sources, "source"),
               DistanceField(distances.begin(), distances.end()));
}

Numbers distances_with(PreparedSolver& solver, const py::list& sources) {
  const std::vector<Point> cells = open_cells(solver.grid(), sources, "source");
  return {without_interpreter([&] { return solver.distances(cells); })};
}

// A message may quote a file's bytes.
void raise_as(py::handle kind, std::string_view message) {
  const auto text = py::reinterpret_steal<py::object>(
      PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "backslashreplace"));
  PyErr_SetObject(kind.ptr(), text.ptr());
}

void translate(std::exception_ptr error) {
  try {
    std::rethrow_exception(std::move(error));
  } catch (const InputError& bad) {
    raise_as(py::module_::import("mazebench.errors").attr("InputError"), bad.what());
  } catch (const StackOverflow& overflow) {
    raise_as(PyExc_RecursionError, overflow.what());
  }
}

}  // namespace

PYBIND11_MODULE(_mazebench, module) {
  py::register_local_exception_translator(translate);
  py::class_<Found>(module, "Cells", py::buffer_protocol(), py::module_local()).def_buffer([](Found& found) {
    return py::buffer_info(reinterpret_cast<std::uint8_t*>(found.path.data()),
                           static_cast<py::ssize_t>(found.path.size() * sizeof(Point)));
  });
  py::class_<Numbers>(module, "Numbers", py::buffer_protocol(), py::module_local())
      .def_buffer([](Numbers& numbers) {
        return py::buffer_info(numbers.values.data(), std::ssize(numbers.values));
      });
  py::class_<PreparedSolver>(module, "PreparedSolver", py::module_local())
      .def(py::init(&prepare_solver))
      .def("search", &search_with)
      .def("judge_path", &judge_path)
      .def("judge_field", &judge_field)
      .def("open_cell",
           [](const PreparedSolver& solver, py::handle point, const char* role) {
             const Point cell = open_cell(solver.grid(), point, role);
             return py::make_tuple(cell.y, cell.x);
           })
      .def("distances", &distances_with);
  module.def("generate", &generate_maze);
  module.def("read_maze", &read_maze_file);
  module.def("grid_file", &grid_file_of);
  module.def("can_be_quadratic", &can_be_quadratic);
}

}  // namespace mazebench
