// Character mazes and matrices: text with one symbol for each cell.
#include <algorithm>
#include <utility>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/readers.hpp"
#include "mazebench/grid/readers/text/cell_rows.hpp"
#include "mazebench/grid/readers/text/rows.hpp"
#include "mazebench/grid/readers/text/separated.hpp"
#include "mazebench/grid/readers/text/values.hpp"

namespace mazebench::readers {
namespace {

enum class Layout : std::uint8_t {
  packed,     // #..#
  spaced,     // # . . #   where a blank can be a cell
  separated,  // 1, 0, 0, 1
};

bool has_any(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != std::string_view::npos;
}

// As many words in each row, which are numbers or single characters, and some of them floor.
bool are_words(const Lines& rows) {
  const std::size_t count = split_values(rows[0].text).size();
  bool shows_floor = false;
  for (const Line& row : rows) {
    const std::vector<std::string_view> words = split_values(row.text);
    if (words.size() != count || count < 3) return false;
    for (const std::string_view word : words) {
      const std::optional<Symbol> symbol = symbol_of_word(word);
      // In "11 111" the blank is the floor.
      if (!symbol || (word.size() > 1 && word.find_first_not_of('1') == std::string_view::npos)) return false;
      shows_floor = shows_floor || (!is_wall_symbol(*symbol) && marker_meaning(*symbol) == Meaning::floor);
    }
  }
  return shows_floor;
}

Layout find_layout(const Lines& rows) {
  bool odd_columns_blank = true;
  bool has_zero = false;
  bool has_wall_of_zeros = false;
  bool has_gap = false;
  bool shows_floor = false;
  for (const Line& row : rows) {
    const std::string_view text = trim(row.text);
    if (has_any(text, ",;\t")) return Layout::separated;
    has_zero = has_zero || has_any(text, "0");
    has_wall_of_zeros = has_wall_of_zeros || (text.starts_with("000") &&
                                              text.find_first_of("123456789.") == std::string_view::npos);
    has_gap = has_gap || has_any(text, " ");
    shows_floor = shows_floor || has_any(text, ".o1") ||
                  (rows.size() > 2 && text.find("   ") != std::string_view::npos);
    std::string_view rest = trim_right(row.text);
    for (int column = 0; odd_columns_blank && !rest.empty(); ++column) {
      odd_columns_blank = take_character(rest) == U' ' || column % 2 == 0;
    }
  }
  // Where 0 is the floor, blanks only separate.
  if (has_gap && ((has_zero && !has_wall_of_zeros) || are_words(rows))) return Layout::separated;
  // In "# #" the blank is the only floor there is, and no spacing.
  return odd_columns_blank && has_gap && shows_floor ? Layout::spaced : Layout::packed;
}

struct Table {
  Lines rows;
  Layout layout;
  std::size_t indent = 0;

  Symbols cells(const Line& row) const {
    if (layout == Layout::separated) return separated_cells(row);
    Symbols cells = to_characters(row.text.substr(std::min(indent, row.text.size())));
    if (layout == Layout::spaced) {
      for (std::size_t i = 0; i < cells.size(); i += 2) cells[i / 2] = cells[i];
      cells.resize((cells.size() + 1) / 2);
    }
    return cells;
  }
};

std::size_t without_trailing_blanks(const Symbols& cells) { return cells.find_last_not_of(U" \t") + 1; }

struct Survey {
  std::size_t width = 0;
  Census census;  // without the blanks at the ends of rows

  bool is_packed = false;

  bool is_matrix() const {
    return (census.has(U'0') && !(is_packed && census.has(U' '))) || holds_values(census);
  }
  bool blanks_are_cells() const {
    return census.has(U' ') || !(is_matrix() || census.has(U'.') || census.has(U'o'));
  }
};

Survey survey(const Table& table) {
  Survey result;
  result.is_packed = table.layout == Layout::packed;
  for (const Line& row : table.rows) {
    if (row.text.size() > (table.layout == Layout::separated ? 32 : 8) * Grid::max_side)
      fail("line {}: the row is past the limit of {} cells", row.number, Grid::max_side);
    const Symbols cells = table.cells(row);
    const std::size_t length = without_trailing_blanks(cells);
    result.width = std::max(result.width, length);
    result.census.add_row({cells.data(), length}, row.number, table.indent);
  }
  if (result.is_matrix() && result.census.has(U' '))
    fail("{}: the matrix has no value here", result.census.place_of(U' '));
  return result;
}

Table make_table(Lines rows) {
  std::size_t indent = std::string_view::npos;
  for (const Line& row : rows) indent = std::min(indent, row.text.find_first_not_of(" \t"));
  Lines dedented = rows;
  for (Line& row : dedented) row.text.remove_prefix(std::min(indent, row.text.size()));
  const Layout layout = find_layout(dedented);
  return {std::move(rows), layout, layout == Layout::separated ? 0 : indent};
}

Maze maze_of_table(const Table& table, const Survey& found, bool must_be_even, const ReadOptions& options) {
  const bool keeps_blanks = found.blanks_are_cells();
  std::size_t short_rows = 0;
  const auto row = [&](int y) {
    Symbols cells = table.cells(table.rows[y]);
    cells.resize(std::min(found.width, keeps_blanks ? cells.size() : without_trailing_blanks(cells)));
    // In a spreadsheet, the floor at the end of a row is empty values.
    const std::string_view text = table.rows[y].text;
    const auto is_separator = [](char c) { return c == ',' || c == ';'; };
    if (cells.size() < found.width && keeps_blanks && table.layout == Layout::separated &&
        std::cmp_greater_equal(std::count_if(text.begin(), text.end(), is_separator) + 1, found.width))
      cells.resize(found.width, U' ');
    if (cells.size() < found.width && must_be_even) {
      fail("line {}: the row has {} cells where others have {}; is the file cut off?", table.rows[y].number,
           cells.size(), found.width);
    }
    short_rows += cells.size() < found.width ? 1 : 0;
    return cells;
  };
  Maze maze = maze_of_cells({static_cast<std::int64_t>(found.width), std::ssize(table.rows), row},
                            found.census, options);
  if (short_rows > 0)
    options.note(fmt::format("{} of the rows are short; their missing cells are wall", short_rows));
  return maze;
}

}  // namespace

Maze parse_separated_rows(Lines rows, const ReadOptions& options) {
  const Table table{std::move(rows), Layout::separated};
  const Survey found = survey(table);
  return maze_of_table(table, found, found.is_matrix(), options);
}

Maze parse_symbol_grid(const Body& body, const ReadOptions& options) {
  Table table = make_table(body.rows);
  if (table.layout == Layout::separated) remove_labels(table.rows, options);
  const Survey found = survey(table);
  if (table.layout == Layout::spaced && !found.census.has(U'1'))
    options.note("every other column is blank, and was read as spacing");
  // A line of blanks is a row only where it could be a whole row of floor.
  std::erase_if(table.rows, [&](const Line& row) {
    return row.text.find_first_not_of(" \t,;") == std::string_view::npos &&
           (!found.blanks_are_cells() || table.cells(row).size() < found.width);
  });
  check_one_maze(table.rows, options);
  if (body.size) body.size->check(static_cast<std::int64_t>(found.width), std::ssize(table.rows));
  return maze_of_table(table, found, found.is_matrix() || (body.size && !found.blanks_are_cells()), options);
}

Maze parse_lines(const Lines& lines, const ReadOptions& options) {
  // A drawing may have several lines to a row.
  if (constexpr std::size_t most = 2 * Grid::max_side; lines.size() > most)
    fail("line {}: the maze is past the limit of {} cells a side", lines[most].number, Grid::max_side);
  const Body body = find_body(lines, options);
  if (auto maze = parse_wall_drawing(body, options)) return std::move(*maze);
  return parse_symbol_grid(body, options);
}

}  // namespace mazebench::readers
