// Small pieces for reading what users type, and for telling them what is wrong with it.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mazebench/common/input_error.hpp"

namespace mazebench::inline common {

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

// Runs the action, and puts the place in front of any InputError from it.
template <class Action>
decltype(auto) at_place(std::string_view place, Action&& action) {
  try {
    return action();
  } catch (const InputError& error) {
    fail("{}: {}", place, error.what());
  }
}

// Users' text for a message: in quotes, on one line, and cut if it is long.
std::string in_quotes(std::string_view text, std::size_t longest = 80);
std::string format_bytes(double bytes);
std::string format_seconds(double seconds);

std::string_view trim(std::string_view text);
std::string_view trim_right(std::string_view text);
std::string lower_case(std::string_view text);
// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
// The pieces between runs of separators.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = " \t");

// Empty unless the whole text is the number.
template <class Integer = std::int64_t>
std::optional<Integer> to_integer(std::string_view text) {
  Integer value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}
std::optional<double> to_real(std::string_view text);

// Throws "unknown KIND 'NAME'; did you mean ...?" with the likely names, or else with all valid ones.
[[noreturn]] void fail_unknown(std::string_view kind, std::string_view name,
                               const std::vector<std::string>& valid);

// The value of an enumeration whose names these are.
template <class Choice>
Choice parse_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto name = std::find(names.begin(), names.end(), text);
  if (name == names.end())
    fail("expected {} or {}, not {}", fmt::join(names.first(names.size() - 1), ", "), names.back(),
         in_quotes(text));
  return static_cast<Choice>(name - names.begin());
}

template <class Entries>
bool has_named(const Entries& entries, std::string_view name) {
  return std::any_of(entries.begin(), entries.end(), [&](const auto& entry) { return entry.name == name; });
}

// The entry of a catalog whose `name` is the given one.
template <class Entries>
const auto& find_named(const Entries& entries, std::string_view name, std::string_view kind) {
  // A user's entry comes after ours, and takes its place.
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (entry->name == name) return *entry;
  }
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.emplace_back(entry.name);
  fail_unknown(kind, name, names);
}

}  // namespace mazebench::inline common
