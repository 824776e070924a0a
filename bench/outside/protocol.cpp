#include "mazebench/bench/outside/protocol.hpp"

#include "mazebench/algorithms/counters.hpp"
#include "mazebench/bench/verify/walk.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

[[noreturn]] void fail_on_line(std::string_view line, std::string_view expected) {
  fail("it wrote {} where {} was expected", in_quotes(line), expected);
}

bool is_space(char c) { return c == ' ' || c == '\t'; }

// Takes the word off the front of the text, if it is there.
bool take_word(std::string_view& text, std::string_view word) {
  if (!text.starts_with(word) || (text.size() > word.size() && !is_space(text[word.size()]))) return false;
  text.remove_prefix(word.size());
  return true;
}

// A path may have millions of numbers, and reading them is a part of the program's time.
bool take_number(std::string_view& text, int& number) {
  const char* first = text.data();
  const char* const last = first + text.size();
  while (first != last && is_space(*first)) ++first;
  const auto [end, error] = std::from_chars(first, last, number);
  text.remove_prefix(end - text.data());
  return error == std::errc{} && (end == last || is_space(*end));
}

}  // namespace

Parameter parameter_of(std::string_view name_and_value) {
  const std::size_t equals = name_and_value.find('=');
  const std::string_view value = name_and_value.substr(equals + 1);
  Parameter parameter{.name = std::string(name_and_value.substr(0, equals)), .summary = {}};
  if (const auto number = to_real(value); number && std::isfinite(*number)) {
    parameter.value = *number;
  } else if (value == "true" || value == "false") {
    parameter.kind = Parameter::Kind::boolean;
    parameter.value = value == "true" ? 1 : 0;
  } else {
    parameter.words = {std::string(value)};
  }
  return parameter;
}

Promises parse_greeting(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.empty() || words[0] != "mazebench")
    fail("it wrote {} where the greeting 'mazebench 1' was expected; a banner belongs on standard error",
         in_quotes(line));
  if (words.size() < 2 || words[1] != "1") fail_on_line(line, "version 1 of the protocol");
  Promises promises;
  for (const std::string_view word : std::span(words).subspan(2)) {
    const std::string_view value = word.substr(word.find('=') + 1);
    if (word == "shortest") {
      promises.bound = 1;
    } else if (word == "parallel") {
      promises.parallel = true;
    } else if (word.starts_with("bound=")) {
      const double bound = to_real(value).value_or(0);
      if (!(bound >= 1)) fail_on_line(word, "a bound of at least 1");
      promises.bound = std::min(promises.bound, bound);
    } else if (word.starts_with("moves=")) {
      promises.moves.clear();
      for (const std::string_view rule : split(value, ',')) {
        if (rule != "4" && rule != "8" && rule != "octile") fail_on_line(word, "a list of 4, 8 and octile");
        promises.moves.push_back(parse_moves(rule));
      }
    } else if (word == "costs") {
      promises.costs = true;
    } else if (word.starts_with("tasks=")) {
      promises.tasks.clear();
      for (const std::string_view task : split(value, ','))
        promises.tasks.push_back(at_place("it wrote " + in_quotes(word), [&] { return parse_task(task); }));
    } else if (word.starts_with("default.") && value != word) {
      promises.defaults.push_back(parameter_of(word.substr(word.find('.') + 1)));
    } else {
      fail_on_line(word, "one of the promises shortest, parallel, costs, bound=B, moves=LIST and tasks=LIST");
    }
  }
  return promises;
}

std::optional<CountLine> parse_count_line(std::string_view line) {
  std::string_view rest = line;
  if (!take_word(rest, "count")) return std::nullopt;
  const std::vector<std::string_view> words = split_words(rest);
  const auto amount = words.size() == 2 ? to_real(words[1]) : std::nullopt;
  if (!amount || !Counters::is_name(words[0]) ||
      (words[0] == "expanded" && (*amount < 0 || *amount > 0x1p62)))
    fail_on_line(line, "'count NAME N', with a number and a name of letters, digits, '_' or '-',");
  return CountLine{words[0], *amount};
}

std::optional<std::string> parse_readiness(std::string_view line) {
  if (line == "ready") return std::nullopt;
  std::string_view rest = line;
  if (!take_word(rest, "decline")) fail_on_line(line, "'ready' or 'decline REASON'");
  return rest.empty() ? "it declined the grid" : std::string(trim(rest));
}

void parse_field_answer(std::string_view line) {
  if (line != "field") fail_on_line(line, "'field' or 'count NAME N'");
}

Path parse_answer(std::string_view line, std::size_t most_cells) {
  if (line == "none") return {};
  std::string_view rest = line;
  if (!take_word(rest, "path")) fail_on_line(line, "'path X Y ...', 'none' or 'count NAME N'");
  Path path;
  do {
    Point turn;
    if (!take_number(rest, turn.x) || !take_number(rest, turn.y))
      fail_on_line(line, "'path' with one or more pairs of whole numbers");
    walk_to(path, turn, most_cells);
  } while (!rest.empty());
  return path;
}

}  // namespace mazebench::bench
