#include "mazebench/grid/maze_file.hpp"

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/arrays/tiled.hpp"
#include "mazebench/grid/doubts.hpp"
#include "mazebench/grid/formats/formats.hpp"
#include "mazebench/grid/formats/unread.hpp"

namespace mazebench {
namespace {

struct Writer {
  std::string_view extension;
  void (*write)(std::ostream&, const Maze&);
};

constexpr std::array<Writer, 7> writers{{
    {".map", write_moving_ai},
    {".txt", [](std::ostream& out, const Maze& maze) { write_matrix(out, maze.grid, ' '); }},
    {".csv", [](std::ostream& out, const Maze& maze) { write_matrix(out, maze.grid, ','); }},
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

// The formats that leave it to the reader what is wall.
Maze parse_by_convention(std::string_view text, const Lines& lines, const ReadOptions& options) {
  if (auto maze = parse_tmx(text, options)) return std::move(*maze);
  refuse_unread_lines(lines);
  if (auto maze = parse_literal(text, options)) return std::move(*maze);
  return parse_lines(lines, options);
}

Maze parse_in_folder(std::string_view bytes, const std::optional<std::filesystem::path>& folder,
                     const ReadOptions& options) {
  const auto checked = [&](Maze maze) {
    if (options.cell_size != 0)
      options.note("--cell-size applies to pictures, so each symbol here is still a cell");
    refuse_several_mazes(maze.grid, options);
    note_lanes(maze.grid, options);
    note_doubts(maze.grid, options);
    return maze;
  };
  if (const auto image = decode_image(bytes)) {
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
    if (auto maze = parse_ros_map(text, folder, options)) return std::move(*maze);
    if (auto maze = parse_pyamaze(lines, options)) return std::move(*maze);
    return checked(parse_by_convention(text, lines, options));
  } catch (const InputError& error) {
    if (text.find(to_utf8(undecoded_character)) == std::string_view::npos) throw;
    fail("{} (the file is not in UTF-8; save it so)", error.what());
  }
}

}  // namespace

Maze parse_lines(const Lines& lines, const ReadOptions& options) {
  // A drawing may have several lines to a row.
  if (constexpr std::size_t most = 2 * Grid::max_side; lines.size() > most)
    fail("line {}: the maze is past the limit of {} cells a side", lines[most].number, Grid::max_side);
  const Body body = find_body(lines, options);
  if (auto maze = parse_wall_drawing(body, options)) return std::move(*maze);
  return parse_symbol_grid(body, options);
}

Maze parse_maze(std::string_view bytes, const ReadOptions& options) {
  return parse_in_folder(bytes, {}, options);
}

Maze read_maze(const std::filesystem::path& path, const ReadOptions& options) {
  const std::string bytes = read_file(path);
  ReadOptions named = options;
  named.note = [&](const std::string& note) { options.note(path.string() + ": " + note); };
  return at_place(path.string(), [&] { return parse_in_folder(bytes, path.parent_path(), named); });
}

std::vector<std::filesystem::path> files_of_maze(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> files{path};
  if (const auto picture = picture_of_ros_map(path)) files.push_back(*picture);
  return files;
}

void check_maze_extension(const std::filesystem::path& path) { writer_for(path); }

bool keeps_endpoints(const std::filesystem::path& path) { return writer_for(path).write == write_characters; }

void write_maze(const std::filesystem::path& path, const Maze& maze) {
  const Writer& writer = writer_for(path);
  write_file(path, [&](std::ostream& out) { writer.write(out, maze); });
}

}  // namespace mazebench
