// From a decoded picture to a maze: classify the pixels, trim the margin, find the cells, and find the ends.
#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/doubts.hpp"
#include "mazebench/grid/readers/pixels/cells.hpp"
#include "mazebench/grid/readers/pixels/classify.hpp"
#include "mazebench/grid/readers/pixels/ends.hpp"
#include "mazebench/grid/readers/pixels/margin.hpp"
#include "mazebench/grid/readers/readers.hpp"

namespace mazebench::readers {
namespace {

// Returns the maze's box, or nothing if it has no margin.
std::optional<Box> trim(Maze& maze, const ReadOptions& options) {
  std::optional<Outline> outline = options.keep_margin ? std::nullopt : trim_margin(maze.grid);
  if (!outline) return std::nullopt;
  options.note("the margin round the outer wall was read as wall; --keep-margin makes it floor");
  // A light outer wall looks like a margin. The walls that join it then look like gaps, each with its own
  // floor.
  const bool is_whole =
      10 * find_regions(outline->floor, Moves::four).largest_cells >= 9 * outline->floor.open_cells();
  if (!options.invert && !outline->openings.empty() && (!is_whole || outline->openings.size() == 1) &&
      reads_better_swapped(maze.grid))
    options.note("that margin may be the outer wall itself; if the walls are light, use --invert");
  maze.margin = without(std::move(maze.grid), outline->floor);
  maze.grid = std::move(outline->floor);
  maze.openings = std::move(outline->openings);
  return outline->bounds;
}

// Points are those of the picture, until this turns them into those of its cells.
bool turn_into_cells(Maze& maze, Box box, const ReadOptions& options) {
  std::optional<Cells> cells = find_cells(cropped(maze.grid, box), options);
  if (!cells) return false;
  for (Path* marks : {&maze.starts, &maze.goals}) {
    for (Point& mark : *marks) mark = cells->at_pixel(mark - box.first);
  }
  for (Path& gap : maze.openings) {
    // The margin may reach a little way into a gap.
    const Point at = gap[gap.size() / 2] - box.first;
    const int reach = static_cast<int>(cells->columns.period / 5);
    const auto snapped = [&](int place, int side) {
      return place < reach ? 0 : place >= side - reach ? side : place;
    };
    gap = {cells->at_pixel({snapped(at.x, box.width()), snapped(at.y, box.height())})};
  }
  maze.grid = std::move(cells->grid);
  maze.margin = {};
  // Beside a thin outer wall, the margin's pixels can make a gap look closed.
  for (const Path& gap : maze.openings) {
    if (!Box::of(maze.grid).shrunk({1, 1}).contains(gap[0])) maze.grid.set_open(gap[0]);
  }
  std::erase_if(maze.openings, [&](const Path& gap) { return !maze.grid.is_open(gap[0]); });
  std::sort(maze.openings.begin(), maze.openings.end(),
            [](auto& a, auto& b) { return reads_before(a[0], b[0]); });
  return true;
}

}  // namespace

Maze maze_of_robot_map(Grid free, const ReadOptions& options) {
  Maze maze{std::move(free)};
  if (options.cell_size != 0) turn_into_cells(maze, Box::of(maze.grid), options);
  if (has_open_border(maze.grid))
    options.note(
        "nearly the whole border is free, so the ends may lie outside the building; --start and --goal "
        "choose them");
  return maze;
}

Maze maze_of_picture(const Image& image, bool is_own, const ReadOptions& options) {
  Classified pixels = classify(image, options);
  if (pixels.is_robot_map) return maze_of_robot_map(std::move(pixels.floor), options);
  Maze maze{pixels.floor};
  if (is_own && options.cell_size == 0) {
    add_marks(maze, pixels.marks, options);
    move_marks_onto_floor(maze);
    return maze;
  }
  refuse_several_mazes(maze.grid, options);
  std::optional<Box> box = trim(maze, options);
  const bool is_trimmed = box.has_value();
  if (!box) box = find_gaps(maze, image);
  add_marks(maze, pixels.marks, options);
  if (!turn_into_cells(maze, *box, options)) {
    note_lanes(pixels.floor, options);
    note_large_marks(maze.grid, pixels.marks, options);
    if (options.cell_size == 0 && corridor_width(maze.grid) >= 4)
      options.note("points and lengths count pixels; with --cell-size auto they count the maze's cells");
  } else if (!is_trimmed) {
    // Light grid lines hide the outer wall until they are gone.
    trim(maze, options);
  }
  move_marks_onto_floor(maze);
  note_doubts(maze.grid, options);
  return maze;
}

}  // namespace mazebench::readers
