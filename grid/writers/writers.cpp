#include "mazebench/grid/writers/writers.hpp"

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench {
namespace {

// A byte for each cell.
void write_cells(std::ostream& out, const Grid& grid, char floor, char wall, std::string_view row_end) {
  std::string row(grid.width(), ' ');
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) row[x] = grid.is_open({x, y}) ? floor : wall;
    out << row << row_end;
  }
}

void write_moving_ai(std::ostream& out, const Maze& maze) {
  out << fmt::format("type octile\nheight {}\nwidth {}\nmap\n", maze.grid.height(), maze.grid.width());
  write_cells(out, maze.grid, '.', '@', "\n");
}

void write_matrix(std::ostream& out, const Maze& maze, char separator) {
  if (!maze.costs.empty()) return write_cost_rows(out, maze, separator);
  const Grid& grid = maze.grid;
  std::string row(std::size_t{2} * grid.width() - 1, separator);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) row[std::size_t{2} * x] = grid.is_open({x, y}) ? '0' : '1';
    out << row << '\n';
  }
}

void write_pbm(std::ostream& out, const Maze& maze) {
  const Grid& grid = maze.grid;
  out << fmt::format("P4\n# {}\n{} {}\n", own_picture_label(grid.width(), grid.height()), grid.width(),
                     grid.height());
  for (int y = 0; y < grid.height(); ++y) {
    std::string row((grid.width() + 7) / 8, 0);
    for (int x = 0; x < grid.width(); ++x) {
      if (!grid.is_open({x, y})) row[x / 8] = static_cast<char>(row[x / 8] | 0x80 >> (x % 8));
    }
    out << row;
  }
}

void write_pgm(std::ostream& out, const Maze& maze) {
  const Grid& grid = maze.grid;
  out << fmt::format("P5\n# {}\n{} {}\n255\n", own_picture_label(grid.width(), grid.height()), grid.width(),
                     grid.height());
  write_cells(out, grid, '\xff', '\0', "");
}

void write_array(std::ostream& out, const Maze& maze) {
  write_npy(out, maze.grid, [&](Point cell) {
    if (maze.costs.empty()) return maze.grid.is_open(cell) ? 0.0 : 1.0;
    return cost_or_infinity(maze.grid, maze.costs, cell);
  });
}

struct Writer {
  std::string_view extension;
  void (*write)(std::ostream&, const Maze&);
  bool holds_costs = false;
};

constexpr std::array<Writer, 8> writers{{
    {".map", write_moving_ai},
    {".txt", [](std::ostream& out, const Maze& maze) { write_matrix(out, maze, ' '); }, true},
    {".csv", [](std::ostream& out, const Maze& maze) { write_matrix(out, maze, ','); }, true},
    {".npy", write_array, true},
    {".maze", write_characters},
    {".png", write_maze_png},
    {".pbm", write_pbm},
    {".pgm", write_pgm},
}};

const Writer& writer_for(const std::filesystem::path& path) {
  std::vector<std::string_view> known;
  for (const Writer& writer : writers) {
    if (writer.extension == extension_of(path)) return writer;
    known.push_back(writer.extension);
  }
  fail("{}: the extension picks the format; use one of {}", path.string(), fmt::join(known, " "));
}

}  // namespace

void grid::write_characters(std::ostream& out, const Maze& maze) {
  std::string row(maze.grid.width(), ' ');
  for (int y = 0; y < maze.grid.height(); ++y) {
    for (int x = 0; x < maze.grid.width(); ++x) row[x] = maze.grid.is_open({x, y}) ? '.' : '#';
    for (const auto& [marks, letter] : {std::pair(&maze.goals, 'G'), std::pair(&maze.starts, 'S')}) {
      for (const Point mark : *marks) {
        if (mark.y == y && maze.grid.is_open(mark)) row[mark.x] = letter;
      }
    }
    out << row << '\n';
  }
}

void grid::check_maze_extension(const std::filesystem::path& path) { writer_for(path); }

bool grid::keeps_endpoints(const std::filesystem::path& path) {
  return writer_for(path).write == write_characters;
}

void write_maze(const std::filesystem::path& path, const Maze& maze) {
  const Writer& writer = writer_for(path);
  if (!maze.costs.empty() && !writer.holds_costs) {
    fail(
        "{}: this format cannot hold the costs; write .npy, .csv or .txt, or leave out terrain= or --costs "
        "to save only the walls",
        path.string());
  }
  write_file(path, [&](std::ostream& out) { writer.write(out, maze); });
}

}  // namespace mazebench
