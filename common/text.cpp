#include "mazebench/common/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace mazebench::inline common {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

// In a short name such as bfs, another letter makes another word. So there only their order may be wrong.
bool is_misspelt(std::string_view typed, std::string_view known) {
  constexpr std::size_t short_name = 3;
  if (std::is_permutation(typed.begin(), typed.end(), known.begin(), known.end())) return true;
  return known.size() > short_name && edit_distance(typed, known) <= (known.size() + 1) / 3;
}

}  // namespace

std::string in_quotes(std::string_view text, std::size_t longest) {
  std::string result = "'";
  for (const char c : text.substr(0, longest)) {
    const auto byte = static_cast<unsigned char>(c);
    result += byte < ' ' || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return result + (text.size() > longest ? "...'" : "'");
}

std::string format_bytes(double bytes) {
  for (const char* unit : {"B", "KiB", "MiB", "GiB"}) {
    if (bytes < 999.5) return fmt::format("{:.3g} {}", bytes, unit);
    bytes /= 1024;
  }
  return fmt::format("{:.3g} TiB", bytes);
}

std::string format_seconds(double seconds) {
  if (seconds >= 99.95) return fmt::format("{:.0f} s", seconds);
  if (seconds >= 0.9995) return fmt::format("{:.3g} s", seconds);
  return seconds >= 0.9995e-3 ? fmt::format("{:.3g} ms", seconds * 1e3)
                              : fmt::format("{:.3g} us", seconds * 1e6);
}

std::string_view trim_right(std::string_view text) {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view trim(std::string_view text) {
  return trim_right(text.substr(std::min(text.size(), text.find_first_not_of(blanks))));
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, begin);
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return words;
}

std::optional<double> to_real(std::string_view text) {
  // libc++ has no from_chars for doubles. The check keeps out strtod's "nan", "inf" and hexadecimal.
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
    return std::nullopt;
  const std::string terminated(text);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  if (*end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

void fail_unknown(std::string_view kind, std::string_view name, const std::vector<std::string>& valid) {
  if (valid.empty()) fail("unknown {} {}; it takes none", kind, in_quotes(name));
  const std::string typed = lower_case(name.substr(0, 64));
  std::vector<std::string> near;
  std::copy_if(valid.begin(), valid.end(), std::back_inserter(near), [&](const std::string& known) {
    const std::vector<std::string_view> words = split(known, '-');
    return !typed.empty() && std::count(words.begin(), words.end(), typed) > 0;
  });
  const auto nearest = std::min_element(valid.begin(), valid.end(), [&](const auto& a, const auto& b) {
    return std::pair(!is_misspelt(typed, a), edit_distance(typed, a)) <
           std::pair(!is_misspelt(typed, b), edit_distance(typed, b));
  });
  if (near.empty() && is_misspelt(typed, *nearest)) near = {*nearest};
  if (near.empty()) fail("unknown {} {}; choose among {}", kind, in_quotes(name), fmt::join(valid, ", "));
  fail("unknown {} {}; did you mean '{}'?", kind, in_quotes(name), fmt::join(near, "' or '"));
}

}  // namespace mazebench::inline common
