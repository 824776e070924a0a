#include "mazebench/bench/store/row_facts.hpp"

#include <algorithm>

#include "mazebench/bench/store/columns.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench {
namespace {

// From any source of a row's values by name.
RowFacts facts_from(const auto& text, const auto& whole, double measured_at, int format) {
  const auto status =
      std::find(status_names.begin(), status_names.end(), text("status")) - status_names.begin();
  Troubles troubles;
  troubles.set(status).set(disturbed_trouble, !text("disturbance").empty());
  // If the time-out is measured again, so must be what was skipped for it.
  if (text("skip_cause") == "after_timeout") troubles |= trouble_of(Status::timeout);
  return {case_key(text("instance"), text("scenario"), text("solver"), static_cast<int>(whole("threads")),
                   static_cast<int>(whole("repetition"))),
          whole("query"),
          format == 1 ? 0 : static_cast<std::int64_t>(whole("attempt")),
          format == 1 ? 0 : whole("case_rows"),
          troubles,
          machine_hash(text("machine")),
          measured_at};
}

// Reads a line whose columns stand in their order, many times faster than building its JSON. It takes nothing
// that parse_row would refuse, and leaves all that is unusual to it.
class PlainRow {
 public:
  bool read(std::string_view line, std::span<const Column> columns, std::set<std::string>& counters) {
    rest_ = line;
    columns_ = columns;
    if (!take("{")) return false;
    std::size_t count = 0;
    do {
      if (count < columns.size() && take_name(columns[count].name)) {
        values_[count++] = take_value();
        continue;
      }
      const std::string_view name = take_value();
      if (!name.starts_with('"') || !name.substr(1).starts_with(counter_prefix) ||
          name.find('\\') != std::string_view::npos || !take(":") || !to_integer<std::uint64_t>(take_value()))
        return false;
      counters.emplace(name.substr(1, name.size() - 2));
    } while (take(","));
    std::fill(values_.begin() + count, values_.begin() + columns.size(), "null");
    return take("}") && trim(rest_).empty() && has_right_types();
  }

  std::string_view text(std::string_view column) const {
    const std::string_view value = value_of(column);
    return value.starts_with('"') ? value.substr(1, value.size() - 2) : "";
  }
  std::uint64_t whole(std::string_view column) const {
    return to_integer<std::uint64_t>(value_of(column)).value_or(0);
  }
  double number(std::string_view column) const { return to_real(value_of(column)).value_or(0); }

 private:
  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    if (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return true;
  }

  bool take_name(std::string_view name) {
    if (rest_.size() < name.size() + 3 || rest_[0] != '"' || rest_.substr(1, name.size()) != name ||
        rest_[name.size() + 1] != '"')
      return false;
    rest_.remove_prefix(name.size() + 2);
    return take(":");
  }

  // Null, a number or a string, as it is written. Empty for anything else.
  std::string_view take_value() {
    std::size_t at = 0;
    const auto skip = [&](char one, char other) {
      return at < rest_.size() && (rest_[at] == one || rest_[at] == other) && ++at > 0;
    };
    const auto skip_digits = [&] {
      const std::size_t first = at;
      while (at < rest_.size() && rest_[at] >= '0' && rest_[at] <= '9') ++at;
      return at > first;
    };
    if (rest_.starts_with("null")) {
      at = 4;
    } else if (skip('"', '"')) {
      bool is_ascii = true;
      for (; at < rest_.size() && rest_[at] != '"'; at += rest_[at] == '\\' ? 2 : 1)
        is_ascii = is_ascii && rest_[at] >= ' ' && rest_[at] <= '~' && rest_[at] != '\\';
      if (!skip('"', '"') || (!is_ascii && !Json::accept(rest_.substr(0, at)))) return {};
    } else {
      skip('-', '-');
      if (!(skip('0', '0') || skip_digits()) || (skip('.', '.') && !skip_digits())) return {};
      // Our own numbers are small, and a large exponent could overflow.
      if (skip('e', 'E') && !(skip('-', '-') && skip_digits())) return {};
    }
    const std::string_view value = rest_.substr(0, at);
    rest_.remove_prefix(at);
    return value;
  }

  bool has_right_types() const {
    const std::string_view status = text("status");
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const Column& column = columns_[i];
      const std::string_view value = values_[i];
      const bool is_needed = column.needed == Column::Needed::always ||
                             (column.needed == Column::Needed::if_ok && status == "ok");
      if (value.empty() ||
          (value[0] == 'n' ? is_needed : (value[0] == '"') != (column.type == Column::Type::text)))
        return false;
      if (column.needed == Column::Needed::always && column.type == Column::Type::integer &&
          !to_integer<std::uint64_t>(value))
        return false;
    }
    const auto is_plain = [&](const char* name) { return text(name).find('\\') == std::string_view::npos; };
    return std::find(status_names.begin(), status_names.end(), status) != status_names.end() &&
           is_plain("instance") && is_plain("scenario") && is_plain("solver") && is_plain("machine");
  }

  std::string_view value_of(std::string_view name) const {
    const std::size_t place = place_of_column(name);
    return place < columns_.size() ? values_[place] : "null";
  }

  std::string_view rest_;
  std::span<const Column> columns_;
  std::array<std::string_view, most_columns> values_;
};

}  // namespace

RowFacts facts_of(const Json& row, int format, std::set<std::string>& counters) {
  for (const auto& [name, value] : row.get_ref<const Json::object_t&>()) {
    if (name.starts_with(counter_prefix)) counters.insert(name);
  }
  return facts_from([&](const char* name) { return text_of(row, name); },
                    [&](const char* name) { return row[name].get<std::uint64_t>(); },
                    number_of(row, "measured_at").value_or(0), format);
}

RowFacts facts_of_line(std::string_view line, int format, std::set<std::string>& counters) {
  PlainRow row;
  if (!row.read(line, columns_of(format), counters))
    return facts_of(parse_row(line, format), format, counters);
  return facts_from([&](const char* name) { return row.text(name); },
                    [&](const char* name) { return row.whole(name); }, row.number("measured_at"), format);
}

std::uint64_t machine_hash(std::string_view kind) { return Hash().add(kind).value(); }

}  // namespace mazebench
