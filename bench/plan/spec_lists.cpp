#include "mazebench/bench/plan/spec_lists.hpp"

#include <span>

#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

constexpr std::size_t max_specs = 10'000;

bool is_parameter_value(std::string_view word) {
  return to_real(word) || lower_case(word) == "true" || lower_case(word) == "false";
}

// In `listed`, each comma is within a parameter's list. A label after an @ is for all of them.
void multiply_out(std::string_view listed, std::vector<std::string>& specs) {
  if (listed.find(',') == std::string_view::npos) return void(specs.emplace_back(listed));
  const std::size_t at = listed.find('@', listed.find_last_of(",="));
  const std::string_view label = at == std::string_view::npos ? "" : listed.substr(at);
  const std::vector<std::string_view> pieces = split(listed.substr(0, at), ':');
  std::vector<std::string> made{std::string(pieces[0])};
  for (const std::string_view piece : std::span(pieces).subspan(1)) {
    const std::string_view name = piece.substr(0, piece.find('=') + 1);
    const std::vector<std::string_view> values = split(piece.substr(name.size()), ',');
    if (specs.size() + made.size() * values.size() > max_specs)
      fail("the lists of {} multiply out past the limit of {}", in_quotes(listed), max_specs);
    std::vector<std::string> longer;
    for (const std::string& spec : made) {
      for (const std::string_view value : values) longer.push_back(fmt::format("{}:{}{}", spec, name, value));
    }
    made = std::move(longer);
  }
  for (const std::string& spec : made) specs.push_back(spec + std::string(label));
}

}  // namespace

std::vector<std::string> expand_specs(
    std::string_view text, const std::map<std::string, std::vector<Parameter>, std::less<>>& declared) {
  const auto allows = [&](std::string_view spec, std::string_view word) {
    const auto entry = declared.find(spec.substr(0, spec.find_first_of(":@")));
    const std::string_view last = spec.substr(spec.rfind(':') + 1);
    return entry != declared.end() &&
           std::any_of(entry->second.begin(), entry->second.end(), [&](const Parameter& parameter) {
             return last.starts_with(parameter.name + "=") &&
                    std::count(parameter.words.begin(), parameter.words.end(), word) > 0;
           });
  };
  std::vector<std::string> listed;
  for (const std::string_view piece : split(text, ',')) {
    const std::string_view item = trim(piece);
    const std::string_view head = item.substr(0, item.find_first_of(":@"));
    const bool follows_value = !listed.empty() && listed.back().find('=') != std::string::npos &&
                               listed.back().find('@', listed.back().find('=')) == std::string::npos;
    if (follows_value &&
        ((is_parameter_value(head) && !declared.contains(head)) || allows(listed.back(), head))) {
      listed.back().append(",").append(item);
    } else {
      listed.emplace_back(item);
    }
  }
  std::vector<std::string> specs;
  for (const std::string& some : listed) multiply_out(some, specs);
  return specs;
}

void require_one_spec(std::string_view text) {
  if (text.find(',') != std::string_view::npos)
    fail("{} is a list, and this command takes one; mazebench run takes lists", in_quotes(text));
}

}  // namespace mazebench::bench
