#include "mazebench/bench/store/row_text.hpp"

#include <simdjson.h>

#include <cmath>

#include "mazebench/bench/store/format_1.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

using simdjson::dom::element;

// Each says whether the value fits the field.
bool take(element value, std::string& field) {
  std::string_view text;
  if (value.get(text) != simdjson::SUCCESS) return false;
  field = text;
  return true;
}

bool take(element value, Status& field) {
  std::string name;
  if (!take(value, name)) return false;
  const auto* known = std::find(status_names.begin(), status_names.end(), name);
  if (known == status_names.end()) fail("the row is damaged: {} is no status", in_quotes(name));
  field = static_cast<Status>(known - status_names.begin());
  return true;
}

bool take(element value, std::int64_t& field) { return value.get(field) == simdjson::SUCCESS && field >= 0; }

bool take(element value, Row::Number& field) { return value.get(field.emplace()) == simdjson::SUCCESS; }

// pandas writes 3.0 for 3 in a column that has gaps.
bool take(element value, Row::Whole& field) {
  if (value.get(field.emplace()) == simdjson::SUCCESS) return true;
  Row::Number number;
  if (!take(value, number) || std::abs(*number) > 0x1p53 || *number != std::round(*number)) return false;
  field = std::llround(*number);
  return true;
}

struct Spelling {
  std::string_view nothing;
  std::string (*quoted)(std::string_view);

  void add(std::string& line, const std::string& text) const {
    text.empty() ? line += nothing : line += quoted(text);
  }
  void add(std::string& line, Status status) const { line += quoted(to_string(status)); }
  static void add(std::string& line, std::int64_t whole) { line += fmt::format_int(whole).c_str(); }
  template <class T>
  void add(std::string& line, std::optional<T> number) const {
    line += number ? fmt::to_string(*number) : std::string(nothing);
  }

  void add_field(std::string& line, const Row& row, const Column& column) const {
    std::visit([&](auto field) { add(line, row.*field); }, column.field);
  }
};

std::string json_text(std::string_view text) { return to_text(Json(text)); }

std::string csv_text(std::string_view given) {
  // A spreadsheet would run it as a formula.
  const std::string text = fmt::format("{}{}", given.find_first_of("=+-@\t\r") == 0 ? "'" : "", given);
  if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", fmt::join(split(text, '"'), "\"\""));
}

}  // namespace

Row parse_row(std::string_view line, Columns columns) {
  static thread_local simdjson::dom::parser parser;
  simdjson::dom::object object;
  if (parser.parse(line.data(), line.size()).get(object) != simdjson::SUCCESS)
    fail("the line is damaged: it is no JSON object");
  const auto refuse = [](std::string_view name) {
    fail("the row is damaged: '{}' is missing or of the wrong type", name);
  };

  Row row;
  std::vector<bool> is_given(columns.size());
  std::size_t place = 0;
  for (const auto [name, value] : object) {
    if (is_counter(name)) {
      if (value.get(row.counters[std::string(name)]) != simdjson::SUCCESS)
        fail("the row is damaged: {} is no number", in_quotes(name));
      continue;
    }
    // They nearly always stand in their order.
    if (place >= columns.size() || columns[place].name != name)
      place =
          std::find_if(columns.begin(), columns.end(), [name = name](auto& c) { return c.name == name; }) -
          columns.begin();
    if (place < columns.size() && !value.is_null()) {
      if (!std::visit([&, value = value](auto field) { return take(value, row.*field); },
                      columns[place].field))
        refuse(name);
      is_given[place] = true;
    }
    ++place;
  }
  for (place = 0; place < columns.size(); ++place) {
    const Column::Needed needed = columns[place].needed;
    if (!is_given[place] &&
        (needed == Column::Needed::always || (needed == Column::Needed::if_ok && row.status == Status::ok)))
      refuse(columns[place].name);
  }
  if (!row.is_of_an_attempt()) upgrade_from_format_1(row);
  return row;
}

std::string json_line(const Row& row, Columns columns) {
  constexpr Spelling json{"null", json_text};
  std::string line;
  for (const Column& column : columns) {
    line.append(line.empty() ? "{\"" : ",\"").append(column.name) += "\":";
    json.add_field(line, row, column);
  }
  for (const auto& [name, count] : row.counters) line += fmt::format(",{}:{}", json_text(name), count);
  return line + "}\n";
}

std::string csv_header(Columns columns, const std::set<std::string>& counters) {
  std::string line;
  for (const Column& column : columns) line.append(column.name) += ',';
  for (const std::string& name : counters) line.append(csv_text(name)) += ',';
  line.back() = '\n';
  return line;
}

std::string csv_line(const Row& row, Columns columns, const std::set<std::string>& counters) {
  constexpr Spelling csv{"", csv_text};
  std::string line;
  for (const Column& column : columns) {
    csv.add_field(line, row, column);
    line += ',';
  }
  for (const std::string& name : counters)
    line.append(row.counters.contains(name) ? fmt::to_string(row.counters.at(name)) : "") += ',';
  line.back() = '\n';
  return line;
}

}  // namespace mazebench::bench
