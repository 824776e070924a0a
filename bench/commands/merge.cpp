#include <iostream>

#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/run/family_picture.hpp"
#include "mazebench/bench/run/references.hpp"
#include "mazebench/bench/run/run_manifest.hpp"
#include "mazebench/bench/run/shards.hpp"
#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/signals.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench {
namespace fs = std::filesystem;
namespace {

// Each file arrives whole or not at all, since a later merge would pass over it.
void copy_missing_files(const fs::path& from, const fs::path& to) {
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(from, missing)) {
    const fs::path copy = to / entry.path().filename();
    if (entry.is_regular_file() && copy.extension() != ".partial" && !fs::exists(copy))
      write_file(copy, [&](std::ostream& out) { out << read_file(entry.path()); });
  }
}

}  // namespace

int merge_command(const std::vector<std::string>& inputs, const std::string& output) {
  std::vector<std::pair<fs::path, Record>> folders;
  Shards shards;
  survive_broken_pipes();
  std::optional<LongPhase> phase(std::in_place, "merging");
  for (const fs::path input : inputs) {
    const fs::path folder = input.filename() == manifest_name ? input.parent_path() : input;
    folders.emplace_back(folder, shards.add(folder, false));
  }
  if (fs::exists(fs::path(output) / manifest_name)) shards.add(output, true);

  ResultsFolder results(output, shards.manifest(), ResultsFolder::Use::merging);
  std::size_t duplicates = 0;
  std::size_t conflicts = 0;
  for (const auto& [folder, record] : folders) {
    if (fs::equivalent(folder, output)) continue;
    record.for_each_case([&, &input = record](std::uint64_t key, const CaseRows& rows) {
      duplicates += rows.count - results.append(rows);
      const Record::Stored& given = *input.find(key);
      const Record::Stored& kept = *results.record().find(key);
      const bool differs =
          (given.troubles ^ kept.troubles).reset(disturbed_trouble).any() || given.machine != kept.machine;
      conflicts += given.attempt == kept.attempt && differs ? 1 : 0;
    });
    for (const char* kept : {pictures_folder_name, references_folder_name})
      copy_missing_files(folder / kept, results.path() / kept);
  }
  const std::vector<int> missing = shards.missing();
  results.manifest()["shard_count"] = shards.count();
  results.manifest()["missing_shards"] = shards.count() > 0 ? missing : std::vector<int>{};
  // A manifest of format 1 does not name its cases, so there the shards' word is taken.
  const bool complete = format_of(results.manifest()) == 1
                            ? missing.empty()
                            : has_every_case(results.manifest(), results.record());
  if (complete) results.manifest()["missing_shards"].clear();
  const Summary summary = results.finish(complete);
  phase.reset();
  summary.print(std::cout);
  std::cout << "results: " << output << '\n';
  if (duplicates > 0) log_info(fmt::format("dropped {} duplicate rows", duplicates));
  if (conflicts > 0) {
    log_warning(fmt::format(
        "{} of the cases were measured twice as the same attempt, with another status or kind of machine, "
        "and the first was kept; "
        "to choose, merge into a new folder and name the folder that should count first",
        conflicts));
  }
  if (!complete) {
    log_warning(shards.count() == 0 || missing.empty()
                    ? "the run is unfinished"
                    : fmt::format("missing or unfinished shards of {}: {}", shards.count(),
                                  fmt::join(missing, ", ")));
  }
  return summary.has_faults() ? 1 : 0;
}

}  // namespace mazebench
