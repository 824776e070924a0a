#include "mazebench/grid/grid_file.hpp"

#include <cstring>

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/endpoints.hpp"
#include "mazebench/grid/packed_grid.hpp"
#include "mazebench/grid/point_text.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::inline grid {
namespace {

constexpr std::string_view grid_file_signature = "mazebench grid 1\n";
constexpr std::string_view end_of_header = "\ncells\n";

// The bytes are the bits of the cells, and then perhaps their costs.
Maze parse_stored_cells(std::string_view bytes, Point size) {
  Grid::check_size(size.x, size.y);
  const std::size_t line = (size.x + 7) / 8;
  const std::size_t of_bits = line * size.y;
  const std::size_t of_costs = sizeof(double) * size.x * size.y;
  if (bytes.size() != of_bits && bytes.size() != of_bits + of_costs)
    fail("it has {} bytes of cells, where {} or {} belong; is the file cut off?", bytes.size(), of_bits,
         of_bits + of_costs);
  for (int y = 0; y < size.y && size.x % 8 != 0; ++y) {
    if (static_cast<unsigned char>(bytes[line * (y + 1) - 1]) >> (size.x % 8) != 0)
      fail("row {} has cells past its width", y);
  }
  Maze maze{unpack_grid({bytes.substr(0, of_bits), size.x, size.y, false})};
  if (bytes.size() == of_bits) return maze;
  maze.costs = CellCosts(maze.grid, [&](int y, std::span<double> row) {
    std::memcpy(row.data(), bytes.data() + of_bits + y * row.size_bytes(), row.size_bytes());
  });
  return maze;
}

void parse_stored_ends(std::string_view line, GridFile& file) {
  const std::vector<std::string_view> words = split_words(line);
  const auto cell = [&](std::size_t word, std::string_view role) {
    const Point point = parse_point(words[word]);
    if (const auto fault = endpoint_fault(file.maze.grid, point, role)) throw InputError(*fault);
    return point;
  };
  if (words.size() == 2 && words[0] == "start") return file.maze.starts.push_back(cell(1, "start"));
  if (words.size() == 2 && words[0] == "goal") return file.maze.goals.push_back(cell(1, "goal"));
  if (words.size() != 3 || words[0] != "query")
    fail("expected 'start X,Y', 'goal X,Y' or 'query X,Y X,Y', not {}", in_quotes(line));
  file.queries.push_back({cell(1, "start"), cell(2, "goal")});
}

}  // namespace

void write_grid_file(std::ostream& out, const GridFile& file) {
  const Maze& maze = file.maze;
  out << grid_file_signature << fmt::format("size {},{}", maze.grid.width(), maze.grid.height());
  for (const Point start : maze.starts) out << "\nstart " << to_string(start);
  for (const Point goal : maze.goals) out << "\ngoal " << to_string(goal);
  for (const Query query : file.queries)
    out << "\nquery " << to_string(query.start) << ' ' << to_string(query.goal);
  out << end_of_header << pack_grid(maze.grid);
  if (!maze.costs.empty())
    write_doubles(out, maze.grid, [&](Point cell) { return cost_or_infinity(maze.grid, maze.costs, cell); });
}

std::optional<GridFile> parse_grid_file(std::string_view bytes) {
  if (!bytes.starts_with("mazebench grid ")) return std::nullopt;
  const std::size_t header = bytes.find(end_of_header);
  if (!bytes.starts_with(grid_file_signature) || header == std::string_view::npos)
    fail("this stored grid is cut off, was changed as text, or is from a later mazebench");
  const std::vector<std::string_view> lines = split(bytes.substr(0, header), '\n');
  constexpr std::string_view size_word = "size ";
  if (lines.size() < 2 || !lines[1].starts_with(size_word)) fail("line 2: expected 'size W,H'");
  const Point size = at_place("line 2", [&] { return parse_point(lines[1].substr(size_word.size())); });
  GridFile file{parse_stored_cells(bytes.substr(header + end_of_header.size()), size)};
  for (std::size_t i = 2; i < lines.size(); ++i)
    at_place(fmt::format("line {}", i + 1), [&] { parse_stored_ends(lines[i], file); });
  return file;
}

std::vector<Query> queries_of(const std::filesystem::path& path) {
  if (extension_of(path) != grid_file_extension) return {};
  const std::string bytes = read_file(path);
  return at_place(path.string(), [&] { return parse_grid_file(bytes).value_or(GridFile{}).queries; });
}

}  // namespace mazebench::inline grid
