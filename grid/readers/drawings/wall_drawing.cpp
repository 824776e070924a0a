// Drawings with posts and thin walls, such as +---+ and o---o. A post, a wall and a room are one cell each.
#include <algorithm>
#include <numeric>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/drawings/redraw.hpp"
#include "mazebench/grid/readers/readers.hpp"
#include "mazebench/grid/readers/text/legend.hpp"
#include "mazebench/grid/runs.hpp"

namespace mazebench::readers {
namespace {

struct Posts {
  char symbol;
  std::size_t first;
  std::size_t pitch;
  std::size_t count;
};

std::optional<Posts> posts_of(std::string_view top) {
  top = trim_right(top);
  const std::size_t first = top.find_first_not_of(" \t");
  if (first == std::string_view::npos || (top[first] != '+' && top[first] != 'o') || top.back() != top[first])
    return std::nullopt;
  Posts posts{top[first], first, 0, 0};
  for (std::size_t i = first; i < top.size(); ++i) {
    if (top[i] == posts.symbol) posts.pitch = std::gcd(posts.pitch, i - first);
  }
  if (posts.pitch < 2) return std::nullopt;
  posts.count = (top.size() - first) / posts.pitch + 1;
  return posts;
}

// One post, wall or room. Blanks that an editor cut from the end of a line were open.
Meaning read_part(const Line& line, std::size_t begin, std::size_t length, std::string_view wall_symbols,
                  bool is_redrawn) {
  const std::string_view part = line.text.substr(std::min(begin, line.text.size()), length);
  Meaning meaning = Meaning::floor;
  for (std::size_t i = 0; i < part.size(); ++i) {
    if (part[i] == ' ' || part[i] == '.') continue;
    const bool is_wall = wall_symbols.find(part[i]) != std::string_view::npos;
    const Meaning found = is_wall ? Meaning::wall : marker_meaning(static_cast<unsigned char>(part[i]));
    if (found == Meaning::floor || (meaning != Meaning::floor && meaning != found)) {
      if (is_redrawn)
        fail("line {}: {} does not fit the drawing's lattice of posts, walls and rooms", line.number,
             in_quotes(part.substr(i, 1)));
      fail(
          "line {}, column {}: {} does not fit a wall drawing here; to read one cell for each character, use "
          "--walls '+-|'",
          line.number, begin + i + 1, in_quotes(part.substr(i, 1)));
    }
    meaning = found;
  }
  return meaning;
}

std::optional<Posts> posts_of(const Lines& rows) {
  std::optional<Posts> posts = posts_of(rows[0].text);
  if (!posts) return std::nullopt;
  // The top wall may leave posts out.
  for (std::size_t y = 2; y < rows.size(); y += 2) {
    const std::optional<Posts> more = posts_of(rows[y].text);
    if (!more || more->first != posts->first || std::gcd(more->pitch, posts->pitch) < 2) continue;
    const std::size_t pitch = std::gcd(more->pitch, posts->pitch);
    posts = Posts{posts->symbol, posts->first, pitch, (posts->count - 1) * posts->pitch / pitch + 1};
  }
  return posts;
}

void check_whole(const Lines& rows, const Posts& posts, const ReadOptions& options) {
  const std::size_t span = posts.first + (posts.count - 1) * posts.pitch + 1;
  std::size_t labelled_line = 0;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    std::string_view text = trim_right(rows[y].text);
    // Such as "START -->".
    const std::string_view after = text.substr(std::min(span, text.size()));
    const bool has_label = !after.empty() && after.find_first_of("+|") == std::string_view::npos &&
                           after.find_first_not_of(" -") != std::string_view::npos;
    if (labelled_line == 0 && (has_label || !trim(text.substr(0, posts.first)).empty()))
      labelled_line = rows[y].number;
    if (has_label) text = text.substr(0, span);
    if (text.size() > span || (y % 2 == 0 && text.size() < span)) {
      fail("line {}: the drawing is {} characters wide here and {} at its top; is the file cut off?",
           rows[y].number, text.size(), span);
    }
  }
  if (rows.size() % 2 == 0)
    fail("line {}: the drawing is cut off before its bottom wall", rows.back().number);
  if (labelled_line != 0)
    options.note(fmt::format(
        "passed over the text beside the drawing, as on line {}; --start and --goal choose the ends",
        labelled_line));
}

// A post that is not drawn is there if a wall ends at it.
void add_missing_posts(Grid& grid) {
  const Grid drawn = grid;
  for (Point post; post.y < grid.height(); post.y += 2) {
    for (post.x = 0; post.x < grid.width(); post.x += 2) {
      for (const Point step : steps_of(Moves::four)) {
        if (drawn.contains(post + step) && !drawn.is_open(post + step)) grid.set_open(post, false);
      }
    }
  }
}

std::optional<Maze> parse_posts(const Lines& rows, bool is_redrawn, const ReadOptions& options) {
  const std::optional<Posts> posts = posts_of(rows);
  if (!posts) return std::nullopt;
  // Rooms follow a wall, so two walls with a gap between them belong to two mazes.
  for (std::size_t y = 3; y < rows.size(); y += 2) {
    if (rows[y].number > rows[y - 1].number + 1 && posts_of(rows[y].text)) fail_several_mazes(rows[y].number);
  }
  check_whole(rows, *posts, options);
  const auto width = static_cast<std::int64_t>(2 * posts->count - 1);
  Grid::check_size(width, std::ssize(rows));
  // By the parity of a cell's row and column. Nothing walls up a room.
  const std::string post(1, posts->symbol);
  const std::array<std::array<std::string, 2>, 2> wall_symbols{{{post + "-|", "-"}, {"|", ""}}};
  Maze maze{Grid(static_cast<int>(width), static_cast<int>(rows.size()))};
  for (int y = 0; y < maze.grid.height(); ++y) {
    for (int x = 0; x < width; ++x) {
      const std::size_t begin = posts->first + x / 2 * posts->pitch + x % 2;
      put_cell(maze, {x, y},
               read_part(rows[y], begin, x % 2 == 0 ? 1 : posts->pitch - 1, wall_symbols[y % 2][x % 2],
                         is_redrawn));
    }
  }
  add_missing_posts(maze.grid);
  if (options.invert) maze.grid = inverted(std::move(maze.grid));
  open_marks(maze);
  return maze;
}

}  // namespace

std::optional<Maze> parse_wall_drawing(const Body& body, const ReadOptions& options) {
  if (!options.walls.empty()) return std::nullopt;
  // Its size line may count rooms or characters, so that is not checked.
  Lines rows = body.rows;
  std::erase_if(rows, [](const Line& row) { return trim(row.text).empty(); });
  if (rows.empty()) return std::nullopt;
  for (const auto redraw : {redraw_boxes, redraw_underscores, redraw_tall_rooms, redraw_posts}) {
    const std::optional<Drawing> drawing = redraw(rows);
    if (!drawing) continue;
    rows.clear();
    for (const DrawnLine& line : *drawing) rows.push_back({line.number, line.text});
    std::optional<Maze> maze = parse_posts(rows, true, options);
    if (maze && redraw == redraw_underscores && maze->starts.size() + maze->goals.size() > 0)
      options.note("a letter may hide the underscore below its room, which was read as open");
    return maze;
  }
  const auto has_dashes = [](const Line& line) {
    return line.text.find("-+") != std::string_view::npos || line.text.find("-o") != std::string_view::npos;
  };
  return std::any_of(rows.begin(), rows.end(), has_dashes) ? parse_posts(rows, false, options) : std::nullopt;
}

}  // namespace mazebench::readers
