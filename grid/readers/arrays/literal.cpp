// A maze as an array in JSON or in a program: which of the file's arrays it is.
#include <algorithm>
#include <memory>
#include <set>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/arrays/literal_ends.hpp"
#include "mazebench/grid/readers/arrays/tiled.hpp"
#include "mazebench/grid/readers/readers.hpp"
#include "mazebench/grid/readers/text/legend.hpp"
#include "mazebench/grid/readers/text/separated.hpp"

namespace mazebench::readers {
namespace {

struct Array {
  const Literals::Value* value;
  Lines rows;
  // Set if the rows are lines of text, which view it.
  std::unique_ptr<std::string> text{};

  std::string title() const {
    return value->name.empty() ? fmt::format("the one on line {}", value->source.number)
                               : in_quotes(value->name);
  }
};

Array array_of_text(const Literals::Value& value) {
  auto text = std::make_unique<std::string>(value.rows.empty() ? unescaped(value.source.text) : "");
  for (const Line& row : value.rows) {
    *text += unescaped(row.text);
    if (!text->ends_with('\n')) *text += '\n';
  }
  return {&value, split_lines(*text, value.rows.empty() ? value.source.number : value.rows[0].number),
          std::move(text)};
}

// Its rows end in semicolons or line breaks, as in MATLAB or C.
Lines rows_as_written(Line list) {
  Lines rows;
  for (const Line& line : split_lines(list.text, list.number)) {
    for (std::string_view rest = line.text; !rest.empty() && std::ssize(rows) <= Grid::max_side;) {
      const std::string_view row = rest.substr(0, rest.find(';'));
      rest.remove_prefix(std::min(rest.size(), row.size() + 1));
      if (!trim(row).empty()) rows.push_back({line.number, row});
    }
  }
  return rows;
}

std::pair<std::optional<std::int64_t>, std::optional<std::int64_t>> stated_size(
    const Literals& literals, const Literals::Value& value) {
  return {literals.find_number(value.scope, {"width", "cols", "columns", "ncols", "numcols", "w", "size"}),
          literals.find_number(value.scope, {"height", "rows", "nrows", "numrows", "h"})};
}

Array array_of_list(const Literals& literals, const Literals::Value& value) {
  const auto [width, height] = stated_size(literals, value);
  Lines rows = width > 1 ? cut_into_rows(value.source, *width) : Lines{};
  const bool fits = !rows.empty() && std::ssize(split_values(rows.back().text)) == width &&
                    (!height || height == std::ssize(rows));
  return {&value, fits ? std::move(rows) : rows_as_written(value.source)};
}

// Colours, directions and filters are small tables.
enum class Likeness : std::uint8_t { none, line, points, small_table, small_maze, table, maze };

Likeness likeness_of_text(const Lines& rows, const Symbols& named_walls = {}) {
  std::size_t symbols = 0;
  std::size_t known = 0;
  std::size_t walls = 0;
  for (const Line& row : std::span(rows).first(std::min<std::size_t>(rows.size(), 50))) {
    for (const Symbol symbol : to_characters(row.text.substr(0, 200))) {
      ++symbols;
      known += is_terrain_symbol(symbol) || among(symbol, U",23456789") ||
                       (!named_walls.empty() &&
                        (among(symbol, named_walls) || marker_meaning(symbol) != Meaning::floor))
                   ? 1
                   : 0;
      walls += is_wall_symbol(symbol) || among(symbol, named_walls) ? 1 : 0;
    }
  }
  const bool is_large = rows.size() >= 3 && symbols >= 3 * std::min<std::size_t>(rows.size(), 50);
  return is_large && 10 * known >= 7 * symbols && 20 * walls >= symbols ? Likeness::maze : Likeness::none;
}

Likeness likeness_of(const Array& array, const Literals& literals, const ReadOptions& options) {
  if (array.text) return likeness_of_text(array.rows, to_characters(options.walls));
  std::set<Symbol> symbols;
  std::size_t width = 0;
  std::size_t unknown = 0;
  for (const Line& row : std::span(array.rows).first(std::min<std::size_t>(array.rows.size(), 50))) {
    const std::vector<std::string_view> words = split_values(row.text.substr(0, 2000));
    // One string may be the whole row.
    width = std::max(width, words.size() == 1 && !symbol_of_word(words[0]) ? 3 : words.size());
    for (const std::string_view word : words) {
      const bool is_row = words.size() == 1 && likeness_of_text({row, row, row}) == Likeness::maze;
      const std::optional<Symbol> symbol = is_row ? U'#' : symbol_of_word(word);
      unknown += symbol ? 0 : 1;
      symbols.insert(symbol.value_or(U'#'));
    }
  }
  if (width == 0 || unknown > array.rows.size() / 2 + width / 2) return Likeness::none;
  if (array.rows.size() == 1) return Likeness::line;
  const bool has_numbers =
      std::any_of(symbols.begin(), symbols.end(), [](Symbol s) { return number_of(s) && !among(s, U"01"); });
  if (has_numbers && (width == 2 || (width <= 4 && symbols.size() > 4 && array.rows.size() > 2 * width)))
    return Likeness::points;
  // Four sides for each room.
  const auto [across, down] = stated_size(literals, *array.value);
  if (width == 4 && across > 1 && down > 1 && std::ssize(array.rows) / *across == down)
    return Likeness::points;
  const bool is_plain = width >= 3 && array.rows.size() >= 3 && symbols.size() <= 5 && unknown == 0;
  if (width <= 4) return is_plain ? Likeness::small_maze : Likeness::small_table;
  return is_plain ? Likeness::maze : Likeness::table;
}

std::pair<Likeness, std::vector<Array>> likeliest_arrays(const Literals& literals,
                                                         const ReadOptions& options) {
  Likeness best = Likeness::none;
  std::vector<Array> arrays;
  for (const Literals::Value& value : literals.values) {
    // A list of strings is also a list.
    const bool is_known = !arrays.empty() && arrays.back().text &&
                          arrays.back().value->source.text.data() == value.source.text.data();
    if (value.kind == Literals::Kind::word || is_known) continue;
    Array array = value.kind == Literals::Kind::lists  ? Array{&value, value.rows}
                  : value.kind == Literals::Kind::list ? array_of_list(literals, value)
                                                       : array_of_text(value);
    const Likeness likeness = likeness_of(array, literals, options);
    if (likeness > best) arrays.clear();
    best = std::max(best, likeness);
    if (likeness == best && likeness != Likeness::none) arrays.push_back(std::move(array));
  }
  return {best, std::move(arrays)};
}

const Array& only_maze(std::vector<Array>& arrays, const ReadOptions& options) {
  const auto is_derived = [](const Array& array) {
    const std::string name = plain_name(array.value->name);
    const auto words = {"solution", "solved", "visited", "dist", "expected", "result"};
    return name.ends_with("path") || std::any_of(words.begin(), words.end(), [&](const char* word) {
             return name.find(word) != std::string::npos;
           });
  };
  const auto derived = std::partition(arrays.begin(), arrays.end(), std::not_fn(is_derived));
  if (arrays.size() > 1 && derived != arrays.begin() + 1) {
    fail("line {}: the file holds {} arrays that could be mazes, such as {} and {}; give each its own file",
         arrays[1].value->source.number, arrays.size(), arrays[0].title(), arrays[1].title());
  }
  if (arrays.size() > 1)
    options.note(
        fmt::format("read {} as the maze, and passed over {}", arrays[0].title(), arrays[1].title()));
  return arrays[0];
}

bool is_json(std::string_view text) {
  text = trim(text.substr(0, 1000));
  return (text.starts_with('{') || text.starts_with('[')) && text.find("\":") != std::string_view::npos;
}

}  // namespace

std::optional<Maze> parse_literal(std::string_view text, const ReadOptions& options) {
  const auto marks = {"[", "{", "(", "\"\"\"", "'''", "`"};
  if (std::none_of(marks.begin(), marks.end(),
                   [&](const char* mark) { return text.find(mark) != std::string_view::npos; }))
    return std::nullopt;
  const Literals literals = scan_literals(text);
  if (literals.is_cut_off && (literals.is_mainly_brackets || is_json(text)))
    fail("line {}: the file is cut off before its closing bracket",
         1 + std::count(text.begin(), text.end() - 1, '\n'));
  if (auto maze = parse_tiled_json(literals, options)) return maze;
  auto [likeness, arrays] = likeliest_arrays(literals, options);
  const bool is_maze = likeness == Likeness::maze || likeness == Likeness::small_maze;
  if (!is_maze && !literals.is_mainly_brackets && !is_json(text)) return std::nullopt;
  const bool is_bare = literals.scopes.size() <= 2 && !is_json(text);
  const bool is_clear =
      is_maze || (likeness >= Likeness::small_table && arrays.size() <= 3) ||
      (likeness == Likeness::line && arrays.size() == 1 && (is_bare || !arrays[0].value->rows.empty()));
  if (!is_clear) {
    // A maze of characters may have its path below it.
    if (!is_json(text) && !trim(text).starts_with('[') && text.find('=') == std::string_view::npos)
      return std::nullopt;
    fail(
        "line 1: found no array with a value for each cell, in rows or flat with its width and height; lists "
        "of "
        "rooms, of walls or of points are not read");
  }
  const Array& array = only_maze(arrays, options);
  if (array.value->is_computed)
    fail("line {}: some rows are computed with *, and nothing is evaluated; write them out",
         array.value->source.number);
  if (likeness == Likeness::line) options.note("the list has no width, and was read as one row");
  Maze maze = array.text ? parse_lines(array.rows, options) : parse_separated_rows(array.rows, options);
  add_ends_beside(maze, literals, options);
  return maze;
}

}  // namespace mazebench::readers
