#include "mazebench/grid/parameters.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "mazebench/common/text.hpp"

namespace mazebench {
namespace {

double parse_value(const Parameter& parameter, std::string_view text) {
  if (!parameter.words.empty()) {
    const std::vector<std::string_view> words(parameter.words.begin(), parameter.words.end());
    return at_place(parameter.name, [&] { return parse_choice<int>(text, words); });
  }
  if (parameter.kind == Parameter::Kind::boolean) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "1") return 1;
    if (word == "false" || word == "0") return 0;
    fail("{} must be true or false, not {}", parameter.name, in_quotes(text));
  }
  const bool whole = parameter.kind == Parameter::Kind::integer;
  const std::optional<double> value = to_real(text);
  if (!value || *value < parameter.min || *value > parameter.max || (whole && *value != std::floor(*value))) {
    fail("{} must be a {}number from {} to {}, not {}", parameter.name, whole ? "whole " : "", parameter.min,
         parameter.max, in_quotes(text));
  }
  return *value;
}

}  // namespace

std::string Parameter::value_text() const {
  if (!words.empty()) return words.at(static_cast<std::size_t>(value));
  return kind == Kind::boolean ? fmt::format("{}", value != 0) : fmt::format("{}", value);
}

Parameters::Parameters(std::vector<Parameter> declared, std::string_view spec)
    : values_(std::move(declared)), canonical_spec_(spec_name(spec)) {
  const std::vector<std::string_view> pieces = split(spec, ':');
  std::map<std::string, double> given;
  at_place(in_quotes(spec), [&] {
    for (const std::string_view piece : std::span(pieces).subspan(1)) {
      const std::size_t equals = piece.find('=');
      const Parameter& parameter = find_named(values_, piece.substr(0, equals), "parameter");
      if (equals == std::string_view::npos) fail("write {}=VALUE", parameter.name);
      if (!given.emplace(parameter.name, parse_value(parameter, piece.substr(equals + 1))).second) {
        fail("{} is given twice", parameter.name);
      }
    }
  });
  for (const auto& [name, value] : given) {
    for (Parameter& parameter : values_) {
      if (parameter.name != name || parameter.value == value) continue;
      parameter.value = value;
      canonical_spec_ += fmt::format(":{}={}", name, parameter.value_text());
    }
  }
}

bool Parameters::has(std::string_view name) const { return has_named(values_, name); }

std::string Parameters::word(std::string_view name) const {
  return find_named(values_, name, "parameter").value_text();
}

double Parameters::real(std::string_view name) const { return find_named(values_, name, "parameter").value; }

}  // namespace mazebench
