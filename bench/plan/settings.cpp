#include "mazebench/bench/plan/settings.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "mazebench/bench/outside/command.hpp"
#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/plan/toml_nesting.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/system/labels.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/lines.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/symbol_costs.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
using Kind = SettingKey::Kind;
namespace {

std::string scalar_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* toggle = node.as_boolean()) return fmt::format("{}", toggle->get());
  fail("expected text, a number, true or false, or one flat list of them");
}

toml::table parse_toml(std::string_view bytes) {
  std::string storage;
  const std::string_view text = decode_text(bytes, storage);
  check_toml_nesting(text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    fail("line {}, column {}: {}", error.source().begin.line, error.source().begin.column,
         error.description());
  }
}

// The value with `change` applied to the path in it, if it has one.
std::string with_path(const SettingKey& key, const std::string& value, const auto& change) {
  if (key.kind == Kind::commands) return Command::parse(value, change(".")).text();
  if (key.kind == Kind::table && names_cost_file(value)) return change(value).string();
  if (key.kind != Kind::files && key.kind != Kind::folder && key.kind != Kind::programs) return value;
  const std::size_t begin = key.kind == Kind::programs ? end_of_label(value) + 1 : 0;
  return begin == value.size() ? value : value.substr(0, begin) + change(value.substr(begin)).string();
}

Settings manifest_settings(const fs::path& path) {
  Settings settings;
  const Json manifest = read_manifest(path);
  for (const auto& [key, value] : manifest.at("sweep").items()) {
    Setting setting{{}, fmt::format("{}: sweep.{}", path.string(), key)};
    at_place(path.string(), [&, &name = key] { find_named(setting_keys(), name, "key"); });
    for (const Json& item : value)
      setting.values.push_back(item.is_string() ? item.get<std::string>() : item.dump());
    if (!setting.values.empty()) settings[key] = setting;
  }
  return settings;
}

}  // namespace

Settings parse_sweep_file(std::string_view text, const fs::path& path) {
  Settings settings;
  const toml::table table = at_place(path.string(), [&] { return parse_toml(text); });
  for (const auto& entry : table) {
    const toml::node& node = entry.second;
    Setting setting{{}, fmt::format("{}: line {}", path.string(), node.source().begin.line)};
    const SettingKey& key = at_place(
        setting.place, [&]() -> auto& { return find_named(setting_keys(), entry.first.str(), "key"); });
    setting.place += fmt::format(": {}", key.name);
    at_place(setting.place, [&] {
      if (!node.is_array()) return setting.values.push_back(scalar_text(node));
      for (const toml::node& item : *node.as_array()) setting.values.push_back(scalar_text(item));
      if (setting.values.empty()) fail("the list is empty");
    });
    for (std::string& value : setting.values)
      value = at_place(setting.place, [&] {
        return with_path(key, value, [&](const fs::path& file) { return path.parent_path() / file; });
      });
    settings[std::string(key.name)] = setting;
  }
  return settings;
}

Settings read_settings(const fs::path& path) {
  constexpr std::uint64_t max_sweep_bytes = 16 << 20;
  return extension_of(path) == ".json" ? manifest_settings(path)
                                       : parse_sweep_file(read_file(path, max_sweep_bytes), path);
}

std::vector<std::string> to_flags(const Settings& settings) {
  std::vector<std::string> flags;
  for (const SettingKey& key : setting_keys()) {
    const auto setting = settings.find(key.name);
    if (setting == settings.end()) continue;
    std::vector<std::string> values = setting->second.values;
    for (std::string& value : values)
      value = with_path(key, value, [](const fs::path& file) { return fs::absolute(file); });
    if (key.kind == Kind::files) {
      flags.push_back(key.flag());
      flags.insert(flags.end(), values.begin(), values.end());
    } else if (key.kind == Kind::programs || key.kind == Kind::commands || key.kind == Kind::points) {
      for (const std::string& value : values) flags.push_back(key.flag() + "=" + value);
    } else {
      flags.push_back(fmt::format("{}={}", key.flag(), fmt::join(values, ",")));
    }
  }
  return flags;
}

}  // namespace mazebench::bench
