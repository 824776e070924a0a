#include <iostream>
#include <map>

#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/plan/file_instances.hpp"
#include "mazebench/bench/run/run_manifest.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/grid/reading.hpp"

namespace mazebench::bench {
namespace {

// The solvers and generators may be those of another program, and the files do not depend on them.
std::vector<Instance> measured_files(const std::filesystem::path& file, const Json& manifest) {
  Settings settings = read_settings(file);
  for (const char* key : {"solvers", "program", "build", "generators", "stored_generator", "sizes",
                          "random_queries", "step_cost", "perf"})
    settings.erase(key);
  if (!settings.contains("maps") && !settings.contains("scenarios")) return {};
  return file_instances(resolve_sweep(settings, Catalog{}), stored_files(manifest));
}

// Those of its programs' files that are there, but are not what was measured.
Json changed_code(const Json& manifest) {
  Json changed = Json::array();
  for (const Json& program : manifest.value("programs", Json::object())) {
    for (const char* part : {"files", "code"}) {
      const Json hashes = program.value(part, Json::object());
      for (const auto& [word, hash] : hashes.items()) {
        const std::filesystem::path file =
            full_path(std::filesystem::path(program.value("folder", "")) / word);
        if (const std::string now = hash_of_file(file); !now.empty() && hash != now)
          changed.push_back(file.string());
      }
    }
  }
  return changed;
}

}  // namespace

void print_inputs(const Program& program, const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / manifest_name;
  const Json manifest = read_manifest(file);
  Json inputs{{"sweep", manifest["sweep"]},
              {"files", Json::array()},
              {"changed", changed_code(manifest)},
              {"environment", (program.data_folder / "environment.yml").string()}};
  for (const SolverInfo& solver : builtin_solvers()) inputs["solvers"].push_back(solver.name);
  for (const GeneratorInfo& generator : builtin_generators()) inputs["generators"].push_back(generator.name);
  const std::vector<Instance> found = measured_files(file, manifest);
  std::map<std::string, const Instance*> by_name;
  for (const Instance& instance : found) by_name[instance.full_name()] = &instance;
  for (const Instance& stored : stored_files(manifest)) {
    if (!by_name.contains(stored.full_name()))
      fail("{}: it has changed since {} measured it; restore it", stored.source, folder.string());
    const Instance& instance = *by_name[stored.full_name()];
    const Json measured = manifest["query_hashes"].value(instance.full_name(), Json());
    const bool are_drawn =
        instance.scenario.empty() && !manifest["sweep"].value("random_queries", Json()).is_null();
    if (measured.is_null() || (!are_drawn && measured != query_hash(instance)))
      fail("{}: it has changed since {} measured it; restore it", instance.source, folder.string());
    Json parts = Json::array();
    for (const std::filesystem::path& part : files_of_maze(instance.file))
      parts.push_back(full_path(part).string());
    inputs["files"].push_back({{"set", instance.set}, {"source", instance.source}, {"map", parts}});
  }
  std::cout << '\n' << to_text(inputs) << '\n';
}

}  // namespace mazebench::bench
