#include "mazebench/bench/store/row.hpp"

#include "mazebench/bench/store/columns.hpp"
#include "mazebench/bench/trial/status.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench {

CaseRows CaseRows::through(std::function<void(Json&)> step) const {
  return {count, [make = make, step = std::move(step)](std::size_t place) {
            Json row = make(place);
            step(row);
            return row;
          }};
}

const Json& empty_row() {
  static const Json row = [] {
    Json made;
    for (const Column& column : columns_of(format_version)) made[column.name] = nullptr;
    return made;
  }();
  return row;
}

Json parse_row(std::string_view line, int format) {
  using enum Column::Needed;
  Json row = parse_json(line);
  if (!row.is_object()) fail("the line is damaged: it is no JSON object");
  const bool is_ok = row["status"] == "ok";
  for (const Column& column : columns_of(format)) {
    const Json& value = row[column.name];
    const bool needed = column.needed == always || (column.needed == if_ok && is_ok);
    const bool fits = column.type == Column::Type::text ? value.is_string() : value.is_number();
    if (!fits && (needed || !value.is_null()))
      fail("the row is damaged: '{}' is missing or of the wrong type", column.name);
    if (column.type == Column::Type::integer && column.needed == always && !value.is_number_unsigned())
      fail("the row is damaged: '{}' is no whole number", column.name);
  }
  for (const auto& [name, value] : row.get_ref<const Json::object_t&>()) {
    if (name.starts_with(counter_prefix) && !value.is_number_unsigned())
      fail("the row is damaged: {} is no whole number", in_quotes(name));
  }
  if (std::find(status_names.begin(), status_names.end(), text_of(row, "status")) == status_names.end())
    fail("the row is damaged: {} is no status", in_quotes(text_of(row, "status")));
  return row;
}

std::uint64_t case_key(std::string_view instance, std::string_view scenario, std::string_view solver,
                       int threads, int repetition) {
  return Hash().add(instance).add(scenario).add(solver).add(threads).add(repetition).value();
}

std::uint64_t case_key(const Json& row) {
  return case_key(text_of(row, "instance"), text_of(row, "scenario"), text_of(row, "solver"), row["threads"],
                  row["repetition"]);
}

Json length_of(Answer answer) {
  if (!answer) return nullptr;
  return answer->root_two_steps == 0 ? Json(answer->unit_steps) : Json(answer->value());
}

std::string text_of(const Json& row, const char* column) {
  const auto value = row.find(column);
  return value != row.end() && value->is_string() ? value->get<std::string>() : "";
}

std::optional<double> number_of(const Json& row, const char* column) {
  const auto value = row.find(column);
  return value != row.end() && value->is_number() ? std::optional(value->get<double>()) : std::nullopt;
}

}  // namespace mazebench
