#include "mazebench/bench/run/run_manifest.hpp"

#include <fstream>

#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/plan/setting_keys.hpp"
#include "mazebench/bench/plan/values.hpp"
#include "mazebench/bench/run/agenda.hpp"
#include "mazebench/bench/run/family_picture.hpp"
#include "mazebench/bench/store/columns.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/trial/solver_thread.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/hash.hpp"

namespace mazebench::bench {
namespace {

// The defaults are beside the generator's mazes, a NAME=VALUE on each line.
Json stored_parameters(const std::string& spec, const std::filesystem::path& folder) {
  std::string all = spec;
  std::ifstream defaults(folder / "defaults.txt");
  for (std::string parameter; defaults >> parameter;) all += ":" + parameter;
  return written_parameters(all);
}

Json describe_file(const Instance& file) {
  return {{"instance", file.name},
          {"scenario", file.scenario},
          {"set", file.set},
          {"family", file.family},
          {"width", file.size.x},
          {"height", file.size.y},
          {"queries", file.query_count},
          {"scenario_rows", file.scenario_rows},
          {"source", file.source},
          {"source_hash", hash_of_file(file.source)}};
}

Instance file_of(const Json& described) {
  return {.name = described.at("instance"),
          .set = described.at("set"),
          .family = described.at("family"),
          .size = {described.at("width"), described.at("height")},
          .query_count = described.at("queries"),
          .scenario = described.at("scenario"),
          .source = described.value("source", "")};
}

// Reports what nlohmann/json finds wrong with the manifest as bad input.
auto reading_manifest(auto read) {
  try {
    return read();
  } catch (const Json::exception& error) {
    fail("{} is damaged: {}", manifest_name, error.what());
  }
}

Plan plan_of(const Json& manifest) {
  const Json& sweep = manifest.at("sweep");
  PlanLists lists{.seeds = sweep.at("seeds"),
                  .threads = sweep.at("threads"),
                  .repetitions = sweep.at("repetitions").get<int>(),
                  .weak_scaling = sweep.value("weak_scaling", false)};
  for (const Json& file : manifest.at("files")) lists.files.push_back(file_of(file));
  for (const auto& [spec, canonical] : manifest.at("generators").items())
    lists.generators.push_back({spec, canonical});
  for (const Json& size : sweep.at("sizes")) lists.sizes.push_back(parse_size(size.get<std::string>()));
  for (const auto& [spec, promises] : manifest.at("solvers").items())
    lists.solvers.push_back({spec, promises.at("parallel")});
  if (const Json& shard = sweep.at("shard"); !shard.is_null())
    lists.shard = parse_shard(shard.get<std::string>());
  return Plan(std::move(lists));
}

}  // namespace

std::string query_hash(const Instance& instance) {
  Hash hash;
  for (const PlannedQuery& query : instance.queries) {
    const auto [start, goal] = query.ends.value();
    hash.add(start.x).add(start.y).add(goal.x).add(goal.y);
  }
  for (const Point goal : instance.goals) hash.add(goal.x).add(goal.y);
  return hash.hex();
}

Json make_manifest(const Study& study) {
  const std::string now = local_time("%FT%T%z");
  const std::optional<double> load = load_average();
  const InheritedSettings inherited = inherited_settings();
  const StackSizes stacks(study.sweep.limits.stack_bytes, study.plan.most_threads());
  Json manifest{{"format_version", format_version},
                {"created", now},
                {"complete", false},
                {"sweep", describe_sweep(study.sweep)},
                {"machine", describe_machine()},
                {"build", study.build},
                {"builds", study.roster.builds()},
                {"programs", study.roster.programs()},
                {"environment", inherited.passed_on},
                {"starts", Json::array({{{"time", now},
                                         {"host", host_name()},
                                         {"load", load ? Json(*load) : Json()},
                                         {"ignored_environment", inherited.ignored},
                                         {"index_cache", !study.sweep.index_cache.empty()},
                                         {"machine", machine_kind()},
                                         {"stack_bytes", stacks.caller},
                                         {"helper_stack_bytes", stacks.helper}}})},
                {"columns", describe_columns(all_columns())},
                {"files", Json::array()}};
  for (const char* part :
       {"generators", "generator_parameters", "solvers", "pictures", "query_hashes", "grid_hashes"})
    manifest[part] = Json::object();
  manifest["machine"]["topology"] = study.topology.describe();
  manifest["machine"]["placement"] = study.topology.placement(study.sweep.pin);
  const PlanLists& lists = study.plan.lists();
  for (const auto& [solver, parallel] : lists.solvers)
    manifest["solvers"][solver] = study.roster.at(solver).described;
  for (const auto& [spec, canonical, folder] : lists.generators) {
    manifest["generators"][spec] = canonical;
    manifest["generator_parameters"][spec] =
        !folder.empty()
            ? stored_parameters(spec, folder)
            : describe_parameters(
                  find_named(study.catalog.generators, spec_name(spec), "generator").all_parameters(), spec);
    manifest["pictures"][spec] = picture_file(spec);
  }
  for (const Instance& file : lists.files) {
    manifest["files"].push_back(describe_file(file));
    manifest["pictures"][file.name] = picture_file(file.name);
    manifest["query_hashes"][file.full_name()] = query_hash(file);
  }
  return manifest;
}

bool has_every_case(const Json& manifest, const Record& record) {
  return is_all_done(reading_manifest([&] { return plan_of(manifest); }), record);
}

std::vector<Instance> stored_files(const Json& manifest) {
  std::vector<Instance> files;
  if (!manifest.contains("files")) return files;
  reading_manifest([&] {
    for (const Json& described : manifest["files"]) files.push_back(file_of(described));
  });
  return files;
}

}  // namespace mazebench::bench
