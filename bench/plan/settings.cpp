#include "mazebench/bench/plan/settings.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "mazebench/bench/outside/command.hpp"
#include "mazebench/bench/plan/toml_nesting.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/lines.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench {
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
  if (key.kind != Kind::files && key.kind != Kind::folder && key.kind != Kind::programs) return value;
  const std::size_t begin = key.kind == Kind::programs ? value.find('=') + 1 : 0;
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

std::string SettingKey::flag() const {
  std::string text = fmt::format("--{}", name);
  std::replace(text.begin(), text.end(), '_', '-');
  return text;
}

const std::vector<SettingKey>& setting_keys() {
  static const std::vector<SettingKey> keys{
      {"generators", Kind::specs, "A,B", "Generators, with parameters as in kruskal:braid=0,0.5"},
      {"sizes", Kind::list, "N,WxH", "Sizes of the generated mazes, in cells"},
      {"seeds", Kind::list, "1..5,9", "Seeds of the generated mazes (default 1)"},
      {"random_queries", Kind::one, "N", "Use N seeded random pairs of endpoints on each generated maze"},
      {"farthest", Kind::toggle, "", "Use two cells that are far apart, in place of the default endpoints"},
      {"maps", Kind::files, "FILE", "Maze files, folders or patterns"},
      {"start", Kind::one, "X,Y", "The start in each of the maps"},
      {"goal", Kind::one, "X,Y", "The goal in each of the maps"},
      {"walls", Kind::one, "SYMBOLS", "The symbols, values or colours that are walls in the files"},
      {"invert", Kind::toggle, "", "Swap walls and floor in the files"},
      {"cell_size", Kind::one, "N|auto", "The pictures' pixels to a cell (default 1)"},
      {"keep_margin", Kind::toggle, "", "The pictures' margins are floor"},
      {"scenarios", Kind::files, "FILE", "Moving AI scenario files, folders or patterns"},
      {"map_folder", Kind::folder, "DIR", "Where the scenarios' maps are (default beside them)"},
      {"queries", Kind::one, "N", "Take N evenly spaced rows of each scenario file (default all)"},
      {"trust_published", Kind::toggle, "",
       "Take a legal path of the published length as shortest, with no reference search"},
      {"solvers", Kind::specs, "A,B",
       "Solvers, with parameters as in astar:weight=1,2 (default all that support the moves)"},
      {"build", Kind::programs, "LABEL=PROGRAM",
       "Another build of a mazebench program, whose solvers are NAME@LABEL; may be repeated"},
      {"program", Kind::commands, "NAME=COMMAND", "A solver that is an outside program; may be repeated"},
      {"threads", Kind::list, "1..4,8", "Thread counts for the parallel solvers (default 1,all)"},
      {"weak_scaling", Kind::toggle, "", "Sizes are for one thread, and the cells grow with the threads"},
      {"pin", Kind::one, "none|compact|spread",
       "Where threads run (default none: where the system puts them)"},
      {"moves", Kind::one, "4|8|octile", "Movement rule (default 4; octile with scenarios)"},
      {"repetitions", Kind::one, "N", "Repetitions of each measurement (default 5)"},
      {"timing", Kind::one, "cold|warm",
       "cold: one run in a new process (default); warm: the mean of repeated runs"},
      {"timeout", Kind::one, "SECONDS", "Limit on one search (default 60)"},
      {"prepare_timeout", Kind::one, "SECONDS",
       "Limit on one preparation, or on building an index (default the same)"},
      {"skip_after_timeout", Kind::toggle, "",
       "After a time-out, skip that solver's larger sizes of the family"},
      {"memory_limit", Kind::one, "BYTES", "Limit on a solver's memory, such as 2GiB (default none)"},
      {"stack_limit", Kind::one, "BYTES", "Size of a solver's stack (default 1GiB)"},
      {"index_cache", Kind::folder, "DIR", "Keep built indexes there, and use those of earlier runs"},
      {"retry", Kind::list, "STATUS,...",
       "Measure the cases that have such rows again; 'disturbed' stands for those under load"},
      {"shard", Kind::one, "I/N", "Run only part I of N, counted from 0"},
      {"output", Kind::one, "DIR", "Results folder; an earlier run there is resumed (default results/DATE)"},
  };
  return keys;
}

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
    } else if (key.kind == Kind::programs || key.kind == Kind::commands) {
      for (const std::string& value : values) flags.push_back(key.flag() + "=" + value);
    } else {
      flags.push_back(fmt::format("{}={}", key.flag(), fmt::join(values, ",")));
    }
  }
  return flags;
}

}  // namespace mazebench
