#include "mazebench/grid/readers/costs.hpp"

#include <cfloat>
#include <cmath>
#include <set>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/text/rows.hpp"
#include "mazebench/grid/readers/text/separated.hpp"
#include "mazebench/grid/symbol_costs.hpp"

namespace mazebench::readers {
namespace {

// With inf and nan.
std::optional<double> number_in(std::string_view word) {
  if (const std::optional<double> number = to_real(word)) return number;
  const std::optional<double> named = number_of(symbol_of_word(word).value_or(U' '));
  return named && !std::isfinite(*named) ? named : std::nullopt;
}

// Says what a cell costs: infinity for a wall.
class Tariff {
 public:
  explicit Tariff(const ReadOptions& options) : takes_values_(options.costs == costs_are_values) {
    if (options.invert || options.cell_size != 0) fail("--invert and --cell-size do not go with --costs");
    for (const auto& [symbol, cost] : takes_values_ ? SymbolCosts{} : parse_symbol_costs(options.costs))
      name(symbol, cost);
    for (std::string_view word : split_words(options.walls, ", ")) {
      if (word == "black") word = "0";
      name(word, HUGE_VAL);
      if (number_in(word)) continue;
      for (const char32_t symbol : to_characters(word)) name(to_utf8(symbol), HUGE_VAL);
    }
    for (const char* wall : {"#", "@"}) symbols_.emplace(wall, HUGE_VAL);
  }

  double cost_of(const CostCell& cell) const {
    const auto* word = std::get_if<std::string_view>(&cell);
    const std::optional<double> number = word != nullptr ? number_in(*word) : std::get<double>(cell);
    if (number) return cost_of_number(*number);
    if (const auto named = symbols_.find(*word); named != symbols_.end()) return named->second;
    if (word->empty()) fail("the cell is empty; write its cost, or inf for a wall");
    if (word->size() > 1 && word->find_first_of("{[") != word->npos)
      fail("costs are not read from JSON or from a program's lists; save them as .npy or CSV");
    if (word->find(',') != word->npos && word->find_first_not_of("0123456789,.") == word->npos)
      fail("{} has a comma; save the numbers with a decimal point, and no thousands separator",
           in_quotes(*word));
    fail("{} has no cost; give it one with --costs '{}=N,...', or name it with --walls", in_quotes(*word),
         word->size() > 4 ? "SYMBOL" : *word);
  }

 private:
  void name(std::string_view symbol, double cost) {
    const std::optional<double> number = to_real(symbol);
    (number ? numbers_[*number] : symbols_[std::string(symbol)]) = cost;
    // An array of single precision holds the nearest that it can.
    if (number && std::abs(*number) <= FLT_MAX && std::abs(*number) >= FLT_MIN)
      numbers_.emplace(static_cast<float>(*number), cost);
  }

  double cost_of_number(double number) const {
    if (!std::isfinite(number)) return HUGE_VAL;
    if (const auto named = numbers_.find(number); named != numbers_.end()) return named->second;
    if (number < 0) return HUGE_VAL;
    if (!takes_values_)
      fail("{0} has no cost; give it one with --costs '{0}=N,...', or name it with --walls", number);
    if (number == 0) fail("a cell cannot cost 0; if 0 means wall, add --walls 0");
    if (number < CellCosts::least_allowed || number > CellCosts::most_allowed)
      fail("the cost {} is past the limits of 1e-290 and 1e290", number);
    return number;
  }

  bool takes_values_;
  SymbolCosts symbols_;
  std::map<double, double> numbers_;
};

void cut_into_characters(std::string_view text, std::vector<CostCell>& row) {
  while (!text.empty()) {
    const std::string_view before = text;
    take_character(text);
    row.emplace_back(before.substr(0, before.size() - text.size()));
  }
}

CostRows rows_of_lines(const Lines& lines, auto cut) {
  std::vector<CostCell> first;
  cut(lines[0].text, first);
  return {
      std::ssize(first), std::ssize(lines), [&lines, cut](int y, auto& row) { cut(lines[y].text, row); },
      [&lines](Point cell) { return fmt::format("line {}, column {}", lines[cell.y].number, cell.x + 1); }};
}

// A data frame's names for its columns: words, or numbers from 0, which is no cost. Costs may well count up
// from 1, so that is left alone.
bool is_row_of_names(std::string_view line, const ReadOptions& options) {
  const std::vector<std::string_view> names = split_values(line);
  const std::size_t first = !names.empty() && names[0].empty() ? 1 : 0;
  bool counts_up = names.size() >= 3;
  bool are_words = options.costs == costs_are_values;
  for (std::size_t i = first; i < names.size(); ++i) {
    counts_up &= to_integer<std::size_t>(names[i]) == i - first;
    are_words &= !number_in(names[i]) && !names[i].empty() &&
                 std::isalpha(static_cast<unsigned char>(names[i][0])) != 0;
  }
  if (counts_up && first == 0 && (!options.walls.empty() || options.costs != costs_are_values))
    fail(
        "the first row counts up from 0, so it may be the columns' names; save the file without them, or as "
        ".npy");
  return counts_up || (are_words && std::set(names.begin(), names.end()).size() == names.size());
}

// Moving AI's terrains have a G and an E but no S, so letters are marks only beside one S.
void find_marks(const CostRows& rows, Maze& maze) {
  std::map<std::string_view, Path> places{{"S", {}}, {"G", {}}, {"E", {}}};
  std::vector<CostCell> row;
  for (int y = 0; y < rows.height; ++y, row.clear()) {
    rows.fill(y, row);
    for (int x = 0; x < rows.width; ++x) {
      const auto mark = places.find(std::get<std::string_view>(row[x]));
      if (mark != places.end() && maze.grid.is_open({x, y})) mark->second.push_back({x, y});
    }
  }
  if (places["S"].size() != 1) return;
  maze.starts = places["S"];
  maze.goals = places[places["G"].empty() ? "E" : "G"];
}

// A row may begin with # too: as a wall, or as a spreadsheet's #N/A. A comment goes on in words.
bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const auto is_prose = [](std::string_view word) {
    const std::string lower = lower_case(word);
    return std::any_of(word.begin(), word.end(), [](unsigned char c) { return std::isalpha(c) != 0; }) &&
           !word.starts_with('#') && !to_real(word) && !lower.ends_with("inf") && lower != "infinity" &&
           lower != "nan";
  };
  const std::vector<std::string_view> words = split_words(line, " \t,;\"");
  return words.size() == 1 ? is_prose(line.substr(1)) : std::any_of(words.begin(), words.end(), is_prose);
}

// pandas writes nan as an empty cell, so a row of them may be a wall. After the last row or column, that
// changes no distance.
void remove_empty_rows(Lines& lines, const ReadOptions& options) {
  const auto has_no_value = [](const Line& line) {
    return line.text.find_first_not_of(" \t,;\"") == line.text.npos;
  };
  std::erase_if(lines, [](const Line& line) { return trim(line.text).empty(); });
  const auto ends_empty = [](const Line& line) {
    return trim(line.text).ends_with(',') || trim(line.text).ends_with(';');
  };
  if (std::any_of(lines.begin(), lines.end(), ends_empty))
    options.note("passed over empty cells beyond the last row or column");
  while (!lines.empty() && has_no_value(lines.back())) lines.pop_back();
  if (const auto empty = std::find_if(lines.begin(), lines.end(), has_no_value); empty != lines.end())
    fail("line {}: the row's cells are empty; write inf for a wall, or delete the line", empty->number);
}

}  // namespace

Maze maze_of_costs(const CostRows& rows, const ReadOptions& options) {
  const Tariff tariff(options);
  const auto place_of = [&](Point cell) {
    return rows.place_of ? rows.place_of(cell) : fmt::format("row {}, column {}", cell.y + 1, cell.x + 1);
  };
  Grid::check_size(rows.width, rows.height);
  require_memory(static_cast<double>(rows.width * rows.height) / 8, "the grid");
  Maze maze{Grid(static_cast<int>(rows.width), static_cast<int>(rows.height))};
  std::vector<CostCell> cells;
  // Each row of the grid is ready by the time that the costs look at it.
  maze.costs = CellCosts(maze.grid, [&](int y, std::span<double> row) {
    cells.clear();
    rows.fill(y, cells);
    if (cells.size() != row.size()) {
      fail("{}: the row has {} cells, but the first has {}; is the file cut off?",
           place_of({static_cast<int>(std::min(cells.size(), row.size())), y}), cells.size(), row.size());
    }
    for (int x = 0; x < rows.width; ++x) {
      try {
        row[x] = tariff.cost_of(cells[x]);
      } catch (const InputError& error) {
        fail("{}: {}", place_of({x, y}), error.what());
      }
      maze.grid.set_open({x, y}, row[x] < HUGE_VAL);
    }
  });
  return maze;
}

Maze costs_of_picture(const Image& image, const ReadOptions& options) {
  const auto fill = [&](int y, std::vector<CostCell>& row) {
    for (int x = 0; x < image.width; ++x) {
      const Pixel pixel = image.at(x, y);
      if (pixel.alpha != 0 && (pixel.red != pixel.green || pixel.red != pixel.blue || pixel.alpha != 255))
        fail("row {}, column {}: the pixel is not plain grey, so it has no level to read as a cost", y + 1,
             x + 1);
      const int level =
          image.stored_levels.empty() ? pixel.red : image.stored_levels[std::size_t{1} * y * image.width + x];
      row.emplace_back(pixel.alpha == 0 ? HUGE_VAL : level);
    }
  };
  return maze_of_costs({image.width, image.height, fill}, options);
}

Maze costs_of_characters(const Lines& rows, const ReadOptions& options) {
  return maze_of_costs(rows_of_lines(rows, cut_into_characters), options);
}

Maze costs_of_lines(Lines lines, const ReadOptions& options) {
  const bool takes_values = options.costs == costs_are_values;
  const SymbolCosts table = takes_values ? SymbolCosts{} : parse_symbol_costs(options.costs);
  std::erase_if(lines, [&](const Line& line) {
    return line.text.starts_with("sep=") || (takes_values && is_comment(line.text));
  });
  if (!table.contains(" ")) {
    remove_empty_rows(lines, options);
    for (Line& line : lines) line.text = trim(line.text);
  }
  if (lines.empty()) fail("the file has no rows");
  check_one_maze(lines, options);
  // A point or the n of inf shows a column of numbers. A symbol with a cost parts nothing.
  std::string separators = takes_values ? ",;\t .n" : ",;\t ";
  std::erase_if(separators, [&](char symbol) { return table.contains(std::string{symbol}); });
  const bool is_separated = std::any_of(lines.begin(), lines.end(), [&](const Line& line) {
    return line.text.find_first_of(separators) != std::string_view::npos;
  });
  const bool has_names = is_separated && lines.size() > 1 && is_row_of_names(lines[0].text, options);
  const bool has_index = has_names && split_values(lines[0].text)[0].empty();
  if (has_names) {
    options.note(fmt::format("passed over the columns' names on line {}{}", lines[0].number,
                             has_index ? ", and the first column" : ""));
    lines.erase(lines.begin());
  }
  const CostRows rows = rows_of_lines(lines, [=](std::string_view text, std::vector<CostCell>& row) {
    if (!is_separated) return cut_into_characters(text, row);
    const std::vector<std::string_view> values = split_values(text);
    row.assign(values.begin() + (has_index && !values.empty() ? 1 : 0), values.end());
  });
  Maze maze = maze_of_costs(rows, options);
  if (table.contains("S")) find_marks(rows, maze);
  return maze;
}

}  // namespace mazebench::readers
