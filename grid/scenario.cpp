#include "mazebench/grid/scenario.hpp"

#include <algorithm>
#include <cmath>

#include "mazebench/common/files.hpp"
#include "mazebench/common/lines.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/reading.hpp"

namespace mazebench::inline grid {
namespace fs = std::filesystem;
namespace {

std::size_t decimals_of(std::string_view number) {
  const std::size_t point = number.find('.');
  return point == std::string_view::npos || number.find_first_of("eE") != std::string_view::npos
             ? 0
             : number.size() - point - 1;
}

// A spreadsheet may have quoted the fields, and parted them by commas or semicolons. Beside another
// separator, a comma may be a decimal one.
std::string_view separators_of(std::string_view line) {
  if (line.find('\t') != std::string_view::npos) return " \t\"";
  if (line.find(';') != std::string_view::npos) return " ;\"";
  return std::count(line.begin(), line.end(), ',') >= 8 ? " ,\"" : " \"";
}

ScenarioRow parse_row(const Line& line, const std::vector<std::string_view>& fields) {
  if (fields.size() < 9) {
    fail(
        "the row has {} of its 9 fields (bucket, map, width, height, start x y, goal x y, length); is the "
        "file cut off?",
        fields.size());
  }
  // Counting from the end lets a map's name hold blanks.
  const auto numbers = std::span(fields).last(7);
  const auto whole = [&](std::size_t i, std::string_view what) {
    const auto value = to_integer<int>(numbers[i]);
    if (!value) fail("the {} must be a whole number, not {}", what, in_quotes(numbers[i]));
    return *value;
  };
  const std::string_view last_of_name = fields[fields.size() - 8];
  const auto length = to_real(numbers[6]);
  if (!length || *length < 0) fail("the length must be a number from 0 up, not {}", in_quotes(numbers[6]));
  return {.line = line.number,
          .map = std::string(fields[1].data(), last_of_name.data() + last_of_name.size()),
          .width = whole(0, "width"),
          .height = whole(1, "height"),
          .query = {{whole(2, "start x"), whole(3, "start y")}, {whole(4, "goal x"), whole(5, "goal y")}},
          .length = *length,
          .bucket = to_integer(fields[0])};
}

}  // namespace

bool ScenarioRow::agrees_with(std::optional<double> found) const {
  return found ? !states_no_path() && std::abs(*found - length) <= tolerance : states_no_path();
}

std::vector<ScenarioRow> parse_scenario(std::string_view bytes) {
  std::string storage;
  std::vector<ScenarioRow> rows;
  std::size_t fewest_decimals = std::string_view::npos;
  std::size_t most_decimals = 0;
  for (const Line& line : split_lines(decode_text(bytes, storage))) {
    const std::vector<std::string_view> fields = split_words(line.text, separators_of(line.text));
    if (fields.empty() || fields[0].starts_with('#')) continue;
    at_place(fmt::format("line {}", line.number), [&] {
      if (rows.empty() && lower_case(fields[0]) == "version") {
        if (fields.size() != 2 || to_real(fields[1]) != 1.0)
          fail("only scenario version 1 is known, not {}", in_quotes(trim(line.text)));
        return;
      }
      rows.push_back(parse_row(line, fields));
      fewest_decimals = std::min(fewest_decimals, decimals_of(fields.back()));
      most_decimals = std::max(most_decimals, decimals_of(fields.back()));
    });
  }
  if (rows.empty()) fail("the file holds no queries");
  // A file prints either a fixed number of decimals or six significant digits.
  const bool fixed = fewest_decimals == most_decimals && most_decimals >= 2;
  for (ScenarioRow& row : rows) {
    const double rounding = 0.51 * std::pow(10.0, -static_cast<double>(most_decimals));
    // With few rows, six significant digits can look like fixed decimals; they round no worse.
    row.tolerance = fixed ? rounding + 1e-8 * row.length : 5.1e-6 * row.length;
    if (!fixed && most_decimals == 2) row.tolerance = std::max(row.tolerance, rounding);
  }
  return rows;
}

std::vector<ScenarioRow> read_scenario(const fs::path& path) {
  constexpr std::uint64_t max_bytes = 1 << 30;
  const std::string bytes = read_file(path, max_bytes);
  return at_place(path.string(), [&] { return parse_scenario(bytes); });
}

fs::path find_map(const fs::path& scenario, const ScenarioRow& row, const fs::path& map_folder) {
  std::string slashed = row.map;
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  const fs::path stated = slashed;
  const fs::path folder = scenario.parent_path();
  std::vector<fs::path> candidates;
  // The scenario's set comes first, since two sets may have maps of one name.
  const fs::path set = fs::absolute(scenario).lexically_normal().parent_path().filename();
  if (!map_folder.empty()) {
    candidates = {map_folder / set / stated.filename(), map_folder / stated.relative_path(),
                  map_folder / stated.parent_path().filename() / stated.filename(),
                  map_folder / stated.filename()};
  }
  candidates.insert(candidates.end(), {folder / stated.filename(), folder / stated});
  if (scenario.stem().extension() == ".map") candidates.push_back(folder / scenario.stem());
  for (const fs::path& above : {folder / "..", folder / ".." / ".."}) {
    candidates.insert(candidates.end(), {above / "maps" / set / stated.filename(), above / stated,
                                         above / stated.filename(), above / "maps" / stated.filename()});
  }
  candidates.push_back(stated);
  std::erase_if(candidates, [](const fs::path& candidate) {
    std::error_code missing;
    return !fs::is_regular_file(candidate, missing);
  });
  for (const fs::path& candidate : candidates) {
    if (stated_size_of(candidate).value_or(Point{row.width, row.height}) == Point{row.width, row.height})
      return candidate;
  }
  if (!candidates.empty()) return candidates[0];
  fail(
      "{}: line {}: cannot find the map {}; put it beside the scenario, or give its folder with --map-folder",
      scenario.string(), row.line, in_quotes(row.map));
}

void write_scenario(std::ostream& out, const std::vector<ScenarioRow>& rows) {
  out << "version 1\n";
  for (const ScenarioRow& row : rows) {
    const auto [start, goal] = row.query;
    out << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.8f}\n", static_cast<std::int64_t>(row.length / 4),
                       row.map, row.width, row.height, start.x, start.y, goal.x, goal.y, row.length);
  }
}

}  // namespace mazebench::inline grid
