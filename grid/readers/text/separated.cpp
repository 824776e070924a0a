#include "mazebench/grid/readers/text/separated.hpp"

#include <algorithm>
#include <set>

#include "mazebench/common/text.hpp"

namespace mazebench::readers {
namespace {

// Cuts values off the front of a row.
class ValueCutter {
 public:
  explicit ValueCutter(std::string_view row) : rest_(row.substr(0, row.find_last_not_of(" \t\r\n,;") + 1)) {
    if (const std::size_t mark = std::min(rest_.find(','), rest_.find(';')); mark != std::string_view::npos) {
      separator_ = rest_[mark];
    } else if (rest_.find('\t') != std::string_view::npos &&
               rest_.find_first_of("0123456789") == std::string_view::npos) {
      separator_ = '\t';
    }
  }

  std::string_view rest() const { return rest_; }

  std::string_view take() {
    const auto is_padding = [&](char c) { return c != separator_ && (c == ' ' || (c >= '\t' && c <= '\r')); };
    while (!rest_.empty() && is_padding(rest_[0])) rest_.remove_prefix(1);
    const bool is_quoted = rest_.starts_with('"') || rest_.starts_with('\'');
    std::size_t end = is_quoted ? rest_.find(rest_[0], 1) + 1 : 0;
    while (end < rest_.size() && (separator_ == 0 ? !is_padding(rest_[end]) : rest_[end] != separator_))
      ++end;
    std::string_view value = rest_.substr(0, end);
    rest_.remove_prefix(std::min(rest_.size(), end + 1));
    while (!value.empty() && is_padding(value.back())) value.remove_suffix(1);
    return is_quoted && value.size() >= 2 && value.back() == value[0] ? value.substr(1, value.size() - 2)
                                                                      : value;
  }

 private:
  std::string_view rest_;
  char separator_ = 0;  // for any blanks
};

// From 0 or from 1.
bool counts_up(std::size_t count, const auto& value_at) {
  const std::int64_t first = count == 0 ? -1 : to_integer(value_at(0)).value_or(-1);
  if (first != 0 && first != 1) return false;
  for (std::size_t i = 1; i < count; ++i) {
    if (to_integer(value_at(i)) != first + static_cast<std::int64_t>(i)) return false;
  }
  return true;
}

// Such as 0 1 2 3, or A B C D, or V1 V2 V3. A short row of numbers may as well be cells.
bool is_header(std::string_view row, std::string_view next_row) {
  std::vector<std::string_view> names = split_values(row);
  const bool has_corner = !names.empty() && (names[0].empty() || names[0].starts_with("Unnamed"));
  if (has_corner) names.erase(names.begin());
  const std::size_t below = split_values(next_row).size();
  if (below != names.size() && below != names.size() + 1) return false;
  if (counts_up(names.size(), [&](std::size_t i) { return names[i]; }))
    return names.size() >= 4 || below > names.size();
  const auto is_name = [](std::string_view name) {
    return !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
           (name.size() == 1 || !symbol_of_word(name));
  };
  return names.size() >= 4 && std::all_of(names.begin(), names.end(), is_name) &&
         std::set(names.begin(), names.end()).size() == names.size() &&
         next_row.find_first_of("01") != std::string_view::npos;
}

}  // namespace

std::vector<std::string_view> split_values(std::string_view row) {
  std::vector<std::string_view> values;
  for (ValueCutter cutter(row); !cutter.rest().empty() && std::ssize(values) <= Grid::max_side;)
    values.push_back(cutter.take());
  return values;
}

Symbols separated_cells(const Line& row) {
  Symbols cells;
  for (ValueCutter cutter(row.text); !cutter.rest().empty();) {
    if (std::ssize(cells) == Grid::max_side)
      fail("line {}: the row is past the limit of {} cells", row.number, Grid::max_side);
    const std::string_view value = cutter.take();
    const bool is_whole_row = cells.empty() && cutter.rest().empty() && value.size() > 1;
    const bool are_bits = is_whole_row && value.find_first_not_of("01") == std::string_view::npos;
    const std::optional<Symbol> symbol = are_bits ? std::nullopt : symbol_of_word(value);
    // A string in quotes may be the whole row.
    if (!symbol && is_whole_row && value.data() != trim(row.text).data()) return to_characters(value);
    if (!symbol) {
      fail(
          "line {}, column {}: {} is not a cell, which is one character or a number; if this line is no row "
          "of the maze, delete it",
          row.number, cells.size() + 1, in_quotes(value));
    }
    cells += *symbol;
  }
  return cells;
}

Lines cut_into_rows(Line list, std::int64_t width) {
  Lines rows;
  for (ValueCutter cutter(list.text); !cutter.rest().empty() && std::ssize(rows) <= Grid::max_side;) {
    const std::string_view rest = cutter.rest();
    for (std::int64_t x = 0; x < width && !cutter.rest().empty(); ++x) cutter.take();
    const std::string_view row = rest.substr(0, rest.size() - cutter.rest().size());
    rows.push_back({list.number, row});
    list.number += std::count(row.begin(), row.end(), '\n');
  }
  return rows;
}

void remove_labels(Lines& rows, const ReadOptions& options) {
  const bool has_header = rows.size() > 1 && is_header(rows[0].text, rows[1].text);
  if (has_header) {
    options.note(fmt::format("passed over the columns' names on line {}", rows[0].number));
    rows.erase(rows.begin());
  }
  const auto first_value = [&](std::size_t y) { return ValueCutter(rows[y].text).take(); };
  if (rows.size() < (has_header ? 3U : 4U) || !counts_up(rows.size(), first_value)) return;
  options.note("passed over the first column, which counts the rows");
  for (Line& row : rows) {
    ValueCutter cutter(row.text);
    cutter.take();
    row.text = cutter.rest();
  }
}

}  // namespace mazebench::readers
