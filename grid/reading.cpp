#include "mazebench/grid/reading.hpp"

#include "mazebench/common/text.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::inline grid {
namespace {

// Under moves 4, since a maze that is drawn for people has such a path.
bool lie_apart(const Grid& grid, Query ends) {
  return is_small(grid) && !region_of(grid, ends.start).is_open(ends.goal);
}

bool lie_beyond_all_walls(const Grid& grid, Query ends) {
  const Box walls = bounds_of(inverted(grid));
  return std::min(walls.width(), walls.height()) >= 3 && !walls.contains(ends.start) &&
         !walls.contains(ends.goal);
}

}  // namespace

Reading::Reading(const std::filesystem::path& path, ReadOptions options)
    : name_(path.string()), options_(options) {
  options.note = [&](const std::string& note) {
    notes_.push_back(note.substr(name_.size() + std::string_view(": ").size()));
    options_.note(note);
  };
  maze_ = read_maze(path, options);
}

Endpoints Reading::choose_ends(const WantedEnds& wanted) {
  Endpoints ends;
  try {
    ends = choose_endpoints(maze_, wanted);
  } catch (const InputError& error) {
    if (notes_.empty()) fail("{}: {}", name_, error.what());
    fail("{}: {} ({})", name_, error.what(), fmt::join(notes_, ". "));
  }
  if (!has_one_goal(wanted.task)) return ends;
  const auto note = [&](const char* text) {
    options_.note(fmt::format("{}: {}", name_, notes_.emplace_back(text)));
  };
  if (!options_.keep_margin && ends.start_rule == "largest region" &&
      lie_beyond_all_walls(maze_.grid, ends.query))
    note(
        "both ends lie beyond all walls, so the path may never enter the maze; --start and --goal choose "
        "others");
  const bool is_guessed = !notes_.empty() || ends.start_rule == "openings" || ends.goal_rule == "openings";
  if (is_guessed && lie_apart(maze_.grid, ends.query))
    note(
        "no path along rows and columns joins the ends, which may mean that the file was misread; solve "
        "--draw shows what was read");
  return ends;
}

int parse_cell_size(std::string_view text) {
  if (text == "auto") return ReadOptions::find_cell_size;
  const std::int64_t size = to_integer(text).value_or(0);
  if (size < 1 || size > Grid::max_side)
    fail("expected a number of pixels from 1 up, or auto, not {}", in_quotes(text));
  return static_cast<int>(size);
}

}  // namespace mazebench::inline grid
