// A maze file with what its reader guessed, for the commands that pass those notes on.
#pragma once

#include "mazebench/grid/endpoints.hpp"
#include "mazebench/grid/maze_file.hpp"

namespace mazebench::inline grid {

class Reading {
 public:
  // `options.note` hears each note too. Throws InputError.
  Reading(const std::filesystem::path& path, ReadOptions options);

  // As choose_endpoints does. The error for an end that cannot be has the notes, since they may say why.
  Endpoints choose_ends(const WantedEnds& wanted = {});

  Maze& maze() { return maze_; }
  // Without the file's name.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  std::string name_;
  ReadOptions options_;
  std::vector<std::string> notes_;
  Maze maze_;
};

// What else the readers can tell of a file. These are in maze_file.cpp, which alone includes the readers.
// The file, and the picture that it names if it is a ROS map.
std::vector<std::filesystem::path> files_of_maze(const std::filesystem::path& path);
// The cells that are W in a Moving AI map. A file of another format has none.
Grid water_of(const std::filesystem::path& map);
// From the header of a Moving AI map. Nothing for another file.
std::optional<Point> stated_size_of(const std::filesystem::path& map);

// "auto", or a number of pixels. Throws InputError.
int parse_cell_size(std::string_view text);

}  // namespace mazebench::inline grid
