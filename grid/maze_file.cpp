#include "mazebench/grid/maze_file.hpp"

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid_file.hpp"
#include "mazebench/grid/readers/arrays/tiled.hpp"
#include "mazebench/grid/readers/costs.hpp"
#include "mazebench/grid/readers/doubts.hpp"
#include "mazebench/grid/readers/readers.hpp"
#include "mazebench/grid/readers/text/unread.hpp"
#include "mazebench/grid/reading.hpp"

namespace mazebench {

using namespace readers;

namespace {

// The formats that leave it to the reader what is wall.
Maze parse_by_convention(std::string_view text, const Lines& lines, const ReadOptions& options) {
  if (auto maze = parse_tmx(text, options)) return std::move(*maze);
  refuse_unread_lines(lines);
  if (auto maze = parse_literal(text, options)) return std::move(*maze);
  return parse_lines(lines, options);
}

Maze parse_in_folder(std::string_view bytes, const std::optional<std::filesystem::path>& folder,
                     const ReadOptions& options) {
  const bool has_costs = !options.costs.empty();
  if (auto stored = parse_grid_file(bytes)) {
    if (has_costs || options.invert || !options.walls.empty())
      options.note(
          "a stored grid has its own walls and costs, so --walls, --invert and --costs do not apply");
    return std::move(stored->maze);
  }
  const auto checked = [&](Maze maze) {
    if (has_costs) return maze;
    if (options.cell_size != 0)
      options.note("--cell-size applies to pictures, so each symbol here is still a cell");
    refuse_several_mazes(maze.grid, options);
    note_lanes(maze.grid, options);
    note_doubts(maze.grid, options);
    return maze;
  };
  if (const auto image = decode_image(bytes)) {
    if (has_costs) return costs_of_picture(*image, options);
    constexpr std::size_t longest_header = 200;
    const bool is_own =
        bytes.substr(0, longest_header).find(own_picture_label(image->width, image->height)) !=
        std::string_view::npos;
    return maze_of_picture(*image, is_own, options);
  }
  if (auto maze = parse_npy(bytes, options)) return checked(std::move(*maze));
  refuse_unread_bytes(bytes);
  std::string storage;
  const std::string_view text = decode_text(bytes, storage);
  const Lines lines = split_lines(text);
  if (lines.empty()) fail("the file is empty");
  try {
    if (auto maze = parse_moving_ai(lines, options)) return std::move(*maze);
    if (has_costs) return costs_of_lines(lines, options);
    if (auto maze = parse_ros_map(text, folder, options)) return std::move(*maze);
    if (auto maze = parse_pyamaze(lines, options)) return std::move(*maze);
    return checked(parse_by_convention(text, lines, options));
  } catch (const InputError& error) {
    if (text.find(to_utf8(undecoded_character)) == std::string_view::npos) throw;
    fail("{} (the file is not in UTF-8; save it so)", error.what());
  }
}

}  // namespace

Maze parse_maze(std::string_view bytes, const ReadOptions& options) {
  return parse_in_folder(bytes, {}, options);
}

Maze read_maze(const std::filesystem::path& path, const ReadOptions& options) {
  const std::string bytes = read_file(path);
  ReadOptions named = options;
  named.note = [&](const std::string& note) { options.note(path.string() + ": " + note); };
  return at_place(path.string(), [&] { return parse_in_folder(bytes, path.parent_path(), named); });
}

std::vector<std::filesystem::path> grid::files_of_maze(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> files{path};
  if (const auto picture = picture_of_ros_map(path)) files.push_back(*picture);
  return files;
}

Grid grid::water_of(const std::filesystem::path& map) { return read_water(map); }

std::optional<Point> grid::stated_size_of(const std::filesystem::path& map) { return read_stated_size(map); }

}  // namespace mazebench
