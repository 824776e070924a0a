// Every setting of a sweep, declared once: its flag and key, how it is read and printed, and how a resumed
// run may change it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <set>

#include "mazebench/bench/plan/sweep.hpp"

namespace mazebench::bench {

// A sweep while its settings are read, in the order of the table.
struct SweepDraft : Sweep {
  const Catalog& catalog;
  std::map<std::string, std::string> generator_spellings{};  // by canonical spec
  std::map<std::string, std::string> solver_spellings{};
  std::set<std::uint64_t> seeds_seen{};
  std::optional<TaskKind> task{};
  std::string unsolvable_generator{};
  bool some_generator_lacks_costs = false;
  bool some_generator_has_costs = false;
};

struct SettingKey {
  enum class Kind : std::uint8_t {
    one,
    list,   // parted by commas
    specs,  // the same, but a comma may also continue a parameter
    points,
    files,
    folder,
    table,     // of costs, or a file that holds one
    programs,  // each LABEL=FILE
    commands,  // each NAME=COMMAND
    toggle,
  };
  enum class OnResume : std::uint8_t {
    same,
    more_instances,  // but not in a shard, since they would be dealt differently
    more_cases,
    highest,
    by_label,
    any,  // so it is not stored
  };

  std::string_view name;  // the flag has dashes for its underscores
  Kind kind;
  std::string_view value_name;
  std::string_view help;
  void (*read)(SweepDraft&, std::string_view value);  // for each value of a list; throws InputError
  nlohmann::ordered_json (*print)(const Sweep&);
  OnResume on_resume = OnResume::same;

  std::string flag() const;
  bool takes_many() const {
    return kind != Kind::one && kind != Kind::folder && kind != Kind::table && kind != Kind::toggle;
  }
  bool names_files() const {
    return kind == Kind::files || kind == Kind::folder || kind == Kind::programs || kind == Kind::commands;
  }
};

const std::vector<SettingKey>& setting_keys();

// As the manifest holds it.
nlohmann::ordered_json describe_sweep(const Sweep& sweep);

}  // namespace mazebench::bench
