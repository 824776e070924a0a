#include "mazebench/bench/store/json.hpp"

namespace mazebench::bench {

bool is_too_deep(std::string_view text) {
  constexpr int max_nesting = 16;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size() && depth <= max_nesting; ++i) {
    if (text[i] == '"') in_string = !in_string;
    if (text[i] == '\\') {
      ++i;
    } else if (!in_string) {
      depth += int{text[i] == '[' || text[i] == '{'} - int{text[i] == ']' || text[i] == '}'};
    }
  }
  return depth > max_nesting;
}

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) {
  return is_too_deep(text) ? Json(Json::value_t::discarded) : Json::parse(text, nullptr, false);
}

}  // namespace mazebench::bench
