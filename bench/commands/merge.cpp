#include <iostream>

#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/run/family_picture.hpp"
#include "mazebench/bench/run/joining.hpp"
#include "mazebench/bench/run/references.hpp"
#include "mazebench/bench/run/run_manifest.hpp"
#include "mazebench/bench/run/shards.hpp"
#include "mazebench/bench/store/format_1.hpp"
#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/signals.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench::bench {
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

using Inputs = std::vector<std::pair<fs::path, Record>>;

// Of a case's attempts, one with a fault counts until a retry has replaced that very one. Else the latest
// does.
class CaseMerger {
 public:
  CaseMerger(const Inputs& inputs, ResultsFolder& results) : inputs_(inputs), results_(results) {}

  // A row that is of no attempt cannot be replaced, so of those the wrong ones go first.
  void add_cases() {
    const auto goes_first = [](const Record::Stored& given) {
      return !given.is_an_attempt && given.has(Status::wrong);
    };
    for (const bool is_first : {true, false}) {
      for (const auto& [folder, record] : inputs_) {
        record.for_each_case([&, &input = record](std::uint64_t key,
                                                  const CaseRows& rows) { add(key, *input.find(key), rows); },
                             [&](const Record::Stored& given) { return goes_first(given) == is_first; });
      }
    }
  }

  std::size_t duplicates = 0;  // rows
  std::size_t conflicts = 0;   // cases

 private:
  void add(std::uint64_t key, const Record::Stored& given, const CaseRows& rows) {
    const Record::Stored* kept = results_.record().find(key);
    const bool has_attempts = given.is_an_attempt;
    if (!has_attempts && kept != nullptr && given.has(Status::wrong) && !kept->has(Status::wrong)) {
      fail(
          "{}: it has a case as right that another folder has as wrong, and cannot replace a row; merge into "
          "a new folder",
          results_.path().string());
    }
    if (kept == nullptr || !has_attempts || rank_of(key, given) > rank_of(key, *kept)) {
      duplicates += rows.count - results_.append(rows);
      return;
    }
    duplicates += rows.count;
    const bool differs =
        (given.troubles ^ kept->troubles).reset(disturbed_trouble).any() || given.machine != kept->machine;
    conflicts += differs && rank_of(key, given) == rank_of(key, *kept) ? 1 : 0;
  }

  enum class Standing : std::uint8_t { replaced, plain, crashed, wrong };

  std::pair<Standing, std::int64_t> rank_of(std::uint64_t key, const Record::Stored& stored) const {
    if (!stored.has_fault()) return {Standing::plain, stored.attempt};
    const auto replaces = [&](const auto& input) { return input.second.has_replaced(key, stored); };
    if (results_.record().has_replaced(key, stored) || std::any_of(inputs_.begin(), inputs_.end(), replaces))
      return {Standing::replaced, 0};
    if (stored.has(Status::wrong)) return {Standing::wrong, 0};
    // Without its time, a crash cannot be told from one that was retried.
    return stored.measured_at > 0 ? std::pair(Standing::crashed, std::int64_t{0})
                                  : std::pair(Standing::plain, stored.attempt);
  }

  const Inputs& inputs_;
  ResultsFolder& results_;
};

}  // namespace

int merge_command(const std::vector<std::string>& inputs, const std::string& output) {
  Inputs folders;
  Shards shards;
  survive_broken_pipes();
  std::optional<LongPhase> phase(std::in_place, "merging");
  for (const fs::path input : inputs) {
    const fs::path folder = input.filename() == manifest_name ? input.parent_path() : input;
    folders.emplace_back(folder, shards.add(folder, false));
  }
  if (fs::exists(fs::path(output) / manifest_name)) shards.add(output, true);

  ResultsFolder results(
      output, [&] { return resumed_manifest(output, shards.manifest()); }, ResultsFolder::Use::merging);
  std::erase_if(folders, [&](const auto& input) { return fs::equivalent(input.first, output); });
  CaseMerger merger(folders, results);
  merger.add_cases();
  for (const auto& [folder, record] : folders) {
    for (const char* kept : {pictures_folder_name, references_folder_name})
      copy_missing_files(folder / kept, results.path() / kept);
  }
  const std::vector<int> missing = shards.missing();
  results.manifest()["shard_count"] = shards.count();
  results.manifest()["missing_shards"] = shards.count() > 0 ? missing : std::vector<int>{};
  // A manifest of format 1 does not name its cases, so there the shards' word is taken.
  const bool complete = is_of_format_1(results.manifest())
                            ? missing.empty()
                            : has_every_case(results.manifest(), results.record());
  if (complete) results.manifest()["missing_shards"].clear();
  const Summary summary = results.finish(complete);
  phase.reset();
  summary.print(std::cout);
  std::cout << "results: " << output << '\n';
  if (merger.duplicates > 0) log_info(fmt::format("dropped {} duplicate rows", merger.duplicates));
  if (merger.conflicts > 0) {
    log_warning(fmt::format(
        "{} of the cases were measured twice as the same attempt, with another status or kind of machine, "
        "and the first was kept; "
        "to choose, merge into a new folder and name the folder that should count first",
        merger.conflicts));
  }
  if (!complete) {
    log_warning(shards.count() == 0 || missing.empty()
                    ? "the run is unfinished"
                    : fmt::format("missing or unfinished shards of {}: {}", shards.count(),
                                  fmt::join(missing, ", ")));
  }
  return summary.has_faults() ? 1 : 0;
}

}  // namespace mazebench::bench
