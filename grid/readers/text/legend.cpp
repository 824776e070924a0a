#include "mazebench/grid/readers/text/legend.hpp"

#include "mazebench/common/lines.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::readers {
namespace {

bool is_blank(Symbol symbol) { return among(symbol, U" \u00a0\u3000"); }
bool is_floor(Symbol symbol) { return is_blank(symbol) || among(symbol, U".0oO_·░□⬜"); }

// Symbols of one kind may stand together as walls. 0 for those that are no walls.
Symbol wall_kind(Symbol symbol) {
  if (among(symbol, U"+-|") || (symbol >= U'─' && symbol <= U'╿')) return U'+';
  if (among(symbol, U"█▓▒■⬛")) return U'█';
  if (among(symbol, U"Xx")) return U'X';
  if (among(symbol, U"Ww")) return U'W';
  return among(symbol, U"#%@*1") ? symbol : 0;
}

Symbols infer_walls(const Census& census, bool pacman) {
  const auto fail_at = [&](Symbol symbol, const std::string& cause) {
    fail("{}: {}; name the wall symbols with --walls", census.place_of(symbol), cause);
  };
  if (census.has(U'_') && census.has(U'|'))
    fail("{}: the underscores and bars lie on no lattice of rooms, so this drawing cannot be read",
         census.place_of(U'_'));
  Symbols walls;
  Symbols floors;
  for (const auto& [symbol, sighting] : census.symbols) {
    if (pacman && symbol == U'o') continue;
    if (wall_kind(symbol) != 0) {
      if (!walls.empty() && wall_kind(walls[0]) != wall_kind(symbol)) {
        fail_at(symbol, fmt::format("both {} and {} could be walls", shown(walls[0]), shown(symbol)));
      }
      walls += symbol;
    } else if (is_floor(symbol)) {
      floors += symbol;
    } else if (marker_meaning(symbol) == Meaning::floor) {
      fail_at(symbol, "unknown symbol " + shown(symbol));
    }
  }
  // Blanks and dots are floor together, as where dots are pellets or a drawn path.
  std::erase_if(floors, is_blank);
  if (floors.size() > 1 || (walls.empty() && !floors.empty() && census.has(U' '))) {
    fail_at(floors.back(), shown(floors.back()) + " could be wall or floor");
  }
  return walls;
}

// With --walls, any symbol is taken, so a mark that is no known letter would pass unseen.
void note_unknown_floor(const Legend& legend, const ReadOptions& options) {
  Symbols unknown;
  for (const auto& [symbol, meaning] : legend) {
    if (meaning == Meaning::floor && !is_floor(symbol) && symbol != U'1') unknown += symbol;
  }
  if (!unknown.empty())
    options.note(fmt::format("read {} as floor; if that marks an end, give it with --start or --goal",
                             shown(unknown)));
}

}  // namespace

void Census::add_row(std::u32string_view cells, std::size_t line, std::size_t indent) {
  constexpr std::size_t most_values = 4096;
  for (std::size_t x = 0, end = 0; x < cells.size(); x = end) {
    while (end < cells.size() && cells[end] == cells[x]) ++end;
    const auto [entry, is_new] = symbols.try_emplace(cells[x], Sighting{line, indent + x + 1});
    entry->second.count += static_cast<std::int64_t>(end - x);
    if (is_new && symbols.size() > most_values) {
      fail("{}: it has over {} values; if they are costs, read them with --costs values", place_of(cells[x]),
           most_values);
    }
  }
}

std::string Census::place_of(Symbol symbol) const {
  return fmt::format("{} {}, column {}", row_name, symbols.at(symbol).line, symbols.at(symbol).column);
}

Symbols named_walls(const Census& census, const ReadOptions& options) {
  // Among digits alone, "12" names two of them.
  const bool has_values = !census.symbols.empty() && census.symbols.rbegin()->first >= false_symbol;
  if (!has_values) return to_characters(options.walls);
  Symbols walls;
  for (const std::string_view word : split_words(options.walls, ", ")) {
    const std::optional<Symbol> value = symbol_of_word(word);
    walls += value ? Symbols{*value} : to_characters(word);
  }
  if (among(U'0', walls)) walls += false_symbol;
  if (among(U'1', walls)) walls += true_symbol;
  return walls;
}

bool is_wall_symbol(Symbol symbol) { return wall_kind(symbol) != 0; }
bool is_terrain_symbol(Symbol symbol) { return is_floor(symbol) || wall_kind(symbol) != 0; }

Meaning marker_meaning(Symbol symbol) {
  if (among(symbol, U"SsAaPp")) return Meaning::start;
  return among(symbol, U"EeGgTtFfBb") ? Meaning::goal : Meaning::floor;
}

Legend read_legend(const Census& census, const ReadOptions& options) {
  // In Pacman layouts the dot is the goal, G is a ghost and o is a capsule.
  const bool pacman = census.has(U'%') && (census.has(U'P') || census.has(U'p'));
  const Symbols walls = options.walls.empty() ? infer_walls(census, pacman) : named_walls(census, options);

  Legend legend{{U' ', Meaning::floor}};
  for (const auto& [symbol, sighting] : census.symbols) legend[symbol] = Meaning::floor;
  for (auto& [symbol, meaning] : legend) {
    meaning = among(symbol, walls) ? Meaning::wall : marker_meaning(symbol);
    if (pacman && meaning != Meaning::wall && census.has(U'.') && census.has(U' ')) {
      if (symbol == U'.') meaning = Meaning::goal;
      if (among(symbol, U"Gg")) meaning = Meaning::floor;
    }
    if (options.invert && (meaning == Meaning::wall || meaning == Meaning::floor)) {
      meaning = meaning == Meaning::wall ? Meaning::floor : Meaning::wall;
    }
  }
  if (!options.walls.empty() && !options.invert) note_unknown_floor(legend, options);
  return legend;
}

void put_cell(Maze& maze, Point cell, Meaning meaning) {
  maze.grid.set_open(cell, meaning != Meaning::wall);
  if (meaning == Meaning::start) maze.starts.push_back(cell);
  if (meaning == Meaning::goal) maze.goals.push_back(cell);
}

void open_marks(Maze& maze) {
  for (const Path* marks : {&maze.starts, &maze.goals}) {
    for (const Point mark : *marks) maze.grid.set_open(mark);
  }
}

}  // namespace mazebench::readers
