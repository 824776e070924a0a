// The maps of the Tiled editor, as JSON or as TMX. A tile is a cell.
#pragma once

#include "mazebench/grid/maze_file.hpp"
#include "mazebench/grid/readers/arrays/literal_scan.hpp"

namespace mazebench::readers {

// Nothing if it is no such map.
std::optional<Maze> parse_tiled_json(const Literals& literals, const ReadOptions& options);
std::optional<Maze> parse_tmx(std::string_view text, const ReadOptions& options);

}  // namespace mazebench::readers
