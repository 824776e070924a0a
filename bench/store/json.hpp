// JSON, for the small files.
#pragma once

#include <nlohmann/json.hpp>

namespace mazebench::bench {

using Json = nlohmann::ordered_json;

// Never throws on text that is not UTF-8.
std::string to_text(const Json& json, int indent = -1);

// As it comes back from JSON, which holds only UTF-8.
inline std::string stored_text(const std::string& text) { return Json::parse(to_text(Json(text))); }

// Discarded if the text is no JSON, or is nested deeper than any file of ours.
Json parse_json(std::string_view text);

bool is_too_deep(std::string_view json_text);

}  // namespace mazebench::bench
