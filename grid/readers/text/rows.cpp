#include "mazebench/grid/readers/text/rows.hpp"

#include <algorithm>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/text/legend.hpp"
#include "mazebench/grid/readers/text/separated.hpp"

namespace mazebench::readers {
namespace {

bool is_letter(char32_t c) {
  return (c | 0x20) - U'a' < 26 || (c >= 0xc0 && c < 0x2000) || (c > 0x3040 && c < 0xd800);
}

// Prose has a word, and more letters than maze symbols. A row with a stray letter is still a row,
// so that it is reported and not passed over.
bool is_prose(std::string_view text, std::u32string_view walls) {
  std::size_t letters = 0;
  std::size_t terrain = 0;
  std::size_t word = 0;
  int oddness = 0;
  bool has_word = false;
  text = text.substr(0, 10'000);
  while (!text.empty()) {
    const char32_t symbol = take_character(text);
    const bool known = is_terrain_symbol(symbol) || walls.find(symbol) != std::u32string_view::npos;
    word = is_letter(symbol) ? word + 1 : 0;
    // A start may touch a goal, but three markers together spell something, like "Test".
    const bool is_marker = marker_meaning(symbol) != Meaning::floor;
    oddness = word == 0 ? 0 : oddness + (known ? 0 : is_marker ? 1 : 3);
    has_word = has_word || (oddness >= 3 && word >= 3);
    letters += word > 0 && !known ? 1 : 0;
    terrain += known && word == 0 && symbol != U' ' ? 1 : 0;
  }
  return has_word && 2 * letters >= terrain;
}

// A rule under a title, a fence around a code block, or the line in which a spreadsheet names its separator.
bool is_rule(std::string_view text) {
  text = trim(text);
  // Or a size with a legend after it, such as "10x10* o12".
  const std::size_t by = text.find_first_not_of("0123456789");
  if (by > 0 && by < 8 && text[by] == 'x' && text.size() < 24 && to_integer(text.substr(by + 1, 1)) > 0 &&
      text.find_first_of("*#", by) != std::string_view::npos)
    return true;
  return text.starts_with("```") || text.starts_with("sep=") ||
         (text.size() >= 3 && text.find_first_not_of("=~") == std::string_view::npos);
}

// The empty rows of a spreadsheet count as blank.
bool has_no_cells(std::string_view text) {
  return text.find_first_not_of(" \t\r,;\"") == std::string_view::npos;
}

std::size_t count_bits(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return c == '0' || c == '1'; });
}

// "True,False" and "inf 1 inf" are rows, though they are words.
bool is_row_of_words(std::string_view text) {
  const std::vector<std::string_view> words = split_values(text.substr(0, 200));
  const auto is_cell = [](std::string_view word) { return symbol_of_word(word).has_value(); };
  const auto is_terrain = [](std::string_view word) {
    const Symbol symbol = symbol_of_word(word).value_or(0);
    return word.size() > 1 && (symbol >= false_symbol || symbol == U'#');
  };
  // A row with one spoilt cell is still a row, so that it is reported.
  const auto is_number = [](std::string_view word) { return to_real(word).has_value(); };
  if (words.size() >= 6 && std::count_if(words.begin(), words.end(), is_number) + 1 == std::ssize(words))
    return true;
  // The last word may be cut.
  return words.size() >= 2 &&
         std::all_of(words.begin(), words.end() - (text.size() > 200 ? 1 : 0), is_cell) &&
         std::any_of(words.begin(), words.end(), is_terrain);
}

// A line that begins with # is a comment where no other line has a #.
Lines without_comments(const Lines& lines, const ReadOptions& options) {
  Lines rows;
  std::optional<std::size_t> telling_line;
  for (const Line& line : lines) {
    if (!line.text.starts_with('#')) {
      if (line.text.find('#') != std::string_view::npos) return lines;
      rows.push_back(line);
    } else if (!telling_line && (is_prose(line.text.substr(0, 200), U"") ||
                                 line.text.find_first_of("23456789=:") != std::string_view::npos)) {
      telling_line = line.number;
    }
  }
  if (!telling_line || rows.size() < 2 || options.walls.find('#') != std::string::npos) return lines;
  // In a maze of #, a title is followed by rows that begin with one.
  const auto is_row = [](const Line& line) { return !is_prose(line.text.substr(0, 200), U""); };
  const auto has_words = [](const Line& line) { return is_row_of_words(line.text); };
  const auto walled = [](const Line& line) {
    return line.text.starts_with('#') && trim(line.text).size() > 2 && trim(line.text).ends_with('#');
  };
  if (std::count_if(lines.begin(), lines.end(), walled) > 2 ||
      (std::none_of(rows.begin(), rows.end(), is_row) && std::none_of(rows.begin(), rows.end(), has_words)))
    return lines;
  options.note(fmt::format("passed over the comments, as on line {}", *telling_line));
  return rows;
}

Lines without_prose(const Lines& lines, const ReadOptions& options) {
  const std::u32string walls = to_characters(options.walls);
  // Where letters are walls, a row may spell anything. It is as long as its neighbour.
  const auto is_row_of_letters = [&](const Line& line) {
    const Line& neighbour =
        &line == lines.data() ? lines[std::min<std::size_t>(1, lines.size() - 1)] : *(&line - 1);
    return std::any_of(walls.begin(), walls.end(), is_letter) && line.text.size() == neighbour.text.size() &&
           line.text.find(' ') == std::string_view::npos;
  };
  const auto is_row = [&](const Line& line) {
    return is_row_of_letters(line) || (!has_no_cells(line.text) && !is_rule(line.text) &&
                                       (is_row_of_words(line.text) || !is_prose(line.text, walls)));
  };
  const auto first = std::find_if(lines.begin(), lines.end(), is_row);
  if (first == lines.end())
    fail("line {}: found text, but no maze; if letters are walls, name them with --walls", lines[0].number);
  const auto last = std::find_if(lines.rbegin(), lines.rend(), is_row).base();
  // A title between two mazes begins with a word, and has no wall in it.
  for (auto line = first + 1; line < last; ++line) {
    if (line->text.empty() || std::isalpha(static_cast<unsigned char>(line->text[0])) == 0 ||
        line->text.size() > 200 || is_row(*line))
      continue;
    const Symbols symbols = to_characters(line->text);
    const auto is_wall = [&](Symbol symbol) { return among(symbol, walls) || among(symbol, U"#|█"); };
    if (std::none_of(symbols.begin(), symbols.end(), is_wall)) fail_several_mazes(line->number);
  }
  if (first != lines.begin()) options.note(fmt::format("passed over the text above line {}", first->number));
  if (last != lines.end()) options.note(fmt::format("passed over the text from line {} on", last->number));
  return {first, last};
}

std::optional<SizeLine> take_size_line(Lines& rows) {
  constexpr std::string_view separators = " \t,;\"";
  if (rows.size() < 2) return std::nullopt;
  SizeLine size{rows[0], {}};
  const std::vector<std::string_view> words = split_words(rows[0].text, " \t,;\"xX");
  if (words.empty() || words.size() > 2) return std::nullopt;
  for (const std::string_view word : words) {
    const auto number = to_integer(word);
    if (!number || word[0] == '0' || word[0] == '-') return std::nullopt;
    size.numbers.push_back(*number);
  }
  // "1 1" and "101" may be rows of a matrix. They are, if the next line has their shape.
  const auto shape = [&](std::string_view text) {
    return std::pair(split_words(text, separators).size(), count_bits(text));
  };
  const bool only_bits = rows[0].text.find_first_of("23456789") == std::string_view::npos;
  const auto next =
      std::find_if(rows.begin() + 1, rows.end(), [](const Line& line) { return !has_no_cells(line.text); });
  if (next == rows.end()) return std::nullopt;
  const bool has_digit_rows = trim(next->text).find_first_not_of("0123456789") == std::string_view::npos;
  if ((only_bits || has_digit_rows) && words.size() == 1 &&
      to_characters(trim(next->text)).size() == words[0].size())
    return std::nullopt;
  if (only_bits && words.size() == 2 && shape(rows[0].text) == std::pair<std::size_t, std::size_t>(2, 2) &&
      shape(next->text).first == 2) {
    return std::nullopt;
  }
  if (only_bits && words.size() == 1 && size.numbers[0] > Grid::max_side) return std::nullopt;
  rows.erase(rows.begin(), next);
  return size;
}

// Course exercises put the ends on lines of their own, as in "1 1" and "19 19".
void remove_number_lines(Body& body, const ReadOptions& options) {
  Lines& rows = body.rows;
  if (rows.size() < 5) return;
  constexpr std::string_view separators = " \t,;()";
  const std::string_view middle = rows[rows.size() / 2].text.substr(0, 200);
  const bool is_matrix = middle.find_first_of("0123456789") != std::string_view::npos;
  const auto is_numbers = [&](const Line& line) {
    if (line.text.size() > 24 || line.text.find_first_not_of("-0123456789 \t,;()") != std::string_view::npos)
      return false;
    const std::size_t count = split_words(line.text, separators).size();
    const std::size_t usual = split_words(middle, separators).size();
    if (!is_matrix)
      return line.text.find_first_of("0123456789") != std::string_view::npos &&
             count_bits(line.text) < middle.size() / 2;
    return has_no_cells(line.text) || ((count == 2 || count == 4) && (usual == 1 || usual > count));
  };
  const std::ptrdiff_t most = is_matrix ? 2 : std::ssize(rows) / 2;
  auto first = std::find_if_not(rows.begin(), rows.begin() + most, is_numbers);
  auto last = std::find_if_not(rows.rbegin(), rows.rbegin() + most, is_numbers).base();
  // A row of a matrix that is cut off has no digit that the others lack.
  const auto has_new_digit = [&](const Line& line) {
    return std::any_of(line.text.begin(), line.text.end(), [&](char c) {
      return c > '1' && c <= '9' && middle.find(c) == std::string_view::npos;
    });
  };
  if (is_matrix && std::none_of(last, rows.end(), has_new_digit)) last = rows.end();
  if (is_matrix && !body.size && std::none_of(rows.begin(), first, has_new_digit)) first = rows.begin();
  if (first == rows.begin() && last == rows.end()) return;
  options.note(fmt::format(
      "passed over the numbers on line {}; if they are the ends, give them with --start and --goal",
      (first == rows.begin() ? last : rows.begin())->number));
  // One number may count the lines that follow it.
  if (body.size && body.size->numbers == std::vector<std::int64_t>{first - rows.begin()}) body.size.reset();
  rows = Lines(first, last);
}

// The share of a row's symbols that are its commonest one, blanks and separators aside.
double evenness(std::string_view row) {
  Census census;
  Symbols symbols = to_characters(row.substr(0, 2000));
  std::erase_if(symbols, [](Symbol symbol) { return among(symbol, U",;\t"); });
  if (among(U'1', symbols)) std::erase(symbols, U' ');
  census.add_row(symbols, 0);
  std::int64_t most = 0;
  for (const auto& [symbol, sighting] : census.symbols)
    most = std::max(most, symbol == U' ' ? 0 : sighting.count);
  return static_cast<double>(most) / static_cast<double>(std::max<std::size_t>(1, symbols.size()));
}

}  // namespace

void SizeLine::check(std::int64_t width, std::int64_t height) const {
  const auto stated = std::minmax({numbers.front(), numbers.back()});
  if (stated == std::minmax({width, height})) return;
  if (stated == std::minmax({(width - 1) / 2, (height - 1) / 2}) && width * height % 2 == 1) return;
  if (numbers.size() == 1 && numbers[0] == height) return;
  if (width == 2 && numbers.size() == 2 && stated.first > 2)
    fail("line {}: this is a list of points, and holds no grid", line.number);
  fail("line {}: the size line says {}, but the maze is {} wide and {} high; is the file cut off?",
       line.number, in_quotes(trim(line.text)), width, height);
}

Body find_body(const Lines& lines, const ReadOptions& options) {
  Body body{without_prose(without_comments(lines, options), options), {}};
  body.size = take_size_line(body.rows);
  remove_number_lines(body, options);
  return body;
}

void check_one_maze(const Lines& rows, const ReadOptions& options) {
  const auto skips_a_line = [](const Line& a, const Line& b) { return b.number > a.number + 1; };
  const auto above = std::adjacent_find(rows.begin(), rows.end(), skips_a_line);
  if (above == rows.end()) return;
  const auto below = above + 1;
  const auto end = std::min(std::adjacent_find(below, rows.end(), skips_a_line), rows.end() - 1) + 1;
  const bool are_large = below - rows.begin() >= 3 && end - below >= 3;
  const bool have_one_height = below - rows.begin() == end - below;
  const bool differ_in_width =
      to_characters(trim(above->text)).size() != to_characters(trim(below->text)).size();
  const bool have_outer_walls = evenness(above->text) > 0.75 && evenness(below->text) > 0.75;
  if (are_large && (have_one_height || differ_in_width || have_outer_walls))
    fail_several_mazes(below->number);
  options.note(fmt::format(
      "passed over blank lines, the first at line {}; if they part two mazes, give each its own file",
      above->number + 1));
}

void fail_several_mazes(std::size_t line) {
  fail("line {}: the file seems to hold two or more mazes, and another begins here; give each its own file",
       line);
}

}  // namespace mazebench::readers
