#include "mazebench/grid/readers/pixels/ends.hpp"

#include "mazebench/common/text.hpp"
#include "mazebench/grid/endpoints.hpp"
#include "mazebench/grid/readers/pixels/margin.hpp"

namespace mazebench::readers {
namespace {

// The pixels that differ from the top left one.
Grid unlike_corner(const Image& image) {
  constexpr int noise = 24;
  const Pixel corner = image.at(0, 0);
  Grid unlike(image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Pixel own = image.at(x, y);
      if (own != corner && std::max({std::abs(own.red - corner.red), std::abs(own.green - corner.green),
                                     std::abs(own.blue - corner.blue)}) > noise)
        unlike.set_open({x, y});
    }
  }
  return unlike;
}

}  // namespace

Box find_gaps(Maze& maze, const Image& image) {
  const Box whole = Box::of(maze.grid);
  // With a pixel to a cell, the rule for any grid finds them.
  if (corridor_width(maze.grid) >= 4) maze.openings = two_gaps(maze.grid, whole);
  if (open_share_of_ring(maze.grid, whole) > 0) return whole;
  const Grid unlike = unlike_corner(image);
  const Box inner = bounds_of(unlike);
  if (inner.empty() || open_share_of_ring(unlike, inner) < 0.9) return whole;
  maze.openings = two_gaps(maze.grid, inner);
  return maze.openings.empty() ? whole : inner;
}

void add_marks(Maze& maze, const Marks& marks, const ReadOptions& options) {
  const auto add = [&](Mark mark, Path& ends, std::string_view role) {
    if (mark.bounds.empty()) return;
    const Point middle =
        ends.emplace_back(mark.bounds.first + Point{mark.bounds.width() / 2, mark.bounds.height() / 2});
    options.note(fmt::format("the {0} mark at pixel {1},{2} is the {3}; --{3} chooses another",
                             colour_names[mark.colour], middle.x, middle.y, role));
  };
  add(marks.start, maze.starts, "start");
  add(marks.goal, maze.goals, "goal");
}

void note_large_marks(const Grid& floor, const Marks& marks, const ReadOptions& options) {
  for (const Mark& mark : {marks.start, marks.goal}) {
    if (mark.bounds.empty() || count_open(floor, mark.bounds) == 0 ||
        mark.bounds.longer_side() <= 2 * corridor_width(floor))
      continue;
    return options.note("a mark is wider than the corridors; walls that it hides were read as floor");
  }
}

void move_marks_onto_floor(Maze& maze) {
  for (Path* marks : {&maze.starts, &maze.goals}) {
    if (marks->empty() || maze.grid.is_open(marks->front())) continue;
    const Point mark = marks->front();
    marks->clear();
    if (!maze.openings.empty()) {
      *marks = {nearest_opening(maze, mark)};
      continue;
    }
    const auto consider = [&](Point cell) {
      if (marks->empty() || squared_distance(cell, mark) < squared_distance(marks->front(), mark))
        *marks = {cell};
    };
    for_each_run(maze.grid, [&](Run run) { consider({std::clamp(mark.x, run.begin, run.end - 1), run.y}); });
  }
}

}  // namespace mazebench::readers
