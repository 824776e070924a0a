#include "mazebench/bench/store/results_folder.hpp"

#include <map>

#include "mazebench/bench/store/benchmark_json.hpp"
#include "mazebench/bench/store/columns.hpp"
#include "mazebench/bench/store/row_text.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;

void require_results_or_empty(const fs::path& folder) {
  if (!fs::exists(folder) || fs::exists(folder / manifest_name)) return;
  if (!fs::is_directory(folder)) fail("{}: this is a file, not a folder", folder.string());
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    // A run that was killed as it began leaves these.
    const bool is_ours =
        name == std::string(manifest_name) + ".partial" || (name == record_name && entry.file_size() == 0);
    if (!is_ours && name != slurm_folder_name && name != grids_folder_name) {
      fail("{}: the folder holds {} and no {}; choose a new or empty folder", folder.string(),
           in_quotes(name), manifest_name);
    }
  }
}

bool is_complete(const fs::path& folder, Troubles retry) {
  if (!fs::exists(folder / manifest_name)) return false;
  const Json manifest = read_manifest(folder / manifest_name);
  const Record record(folder, columns_of(manifest));
  return is_complete(manifest, record) && record.cases_chosen_by(retry) == 0;
}

bool is_complete(const Json& manifest, const Record& record) {
  return manifest.value("complete", Json()) == true && manifest.value("rows", Json()) == record.row_count();
}

ResultsFolder::ResultsFolder(fs::path path, const std::function<Json()>& joined_manifest, Use use)
    : path_(std::move(path)) {
  const fs::path file = path_ / record_name;
  // Locking makes a file, which must not land in a folder that is refused.
  if (!fs::exists(file)) joined_manifest();
  file_ = RecordFile(file);
  manifest_ = joined_manifest();
  record_ = Record(path_, columns_of(manifest_));
  manifest_["complete"] = false;
  manifest_["folder"] = full_path(path_).string();
  write_manifest();
  const std::uintmax_t kept = use == Use::merging ? record_.whole_attempts_bytes() : record_.whole_bytes();
  if (use == Use::measuring && fs::file_size(file) > kept)
    log_warning(file.string() + ": the last line was torn; its case is measured again");
  file_.keep_only(kept);
  if (kept < record_.whole_bytes()) record_ = Record(path_, columns_of(manifest_));
}

void ResultsFolder::keep_in_place() {
  if (file_.restore() && !fs::exists(path_ / manifest_name)) write_manifest();
}

void ResultsFolder::write_manifest() const {
  write_file(path_ / manifest_name, [&](std::ostream& out) { out << to_text(manifest_, 1) << '\n'; });
}

std::size_t ResultsFolder::append(const CaseRows& rows) {
  constexpr std::size_t most_bytes_held = 1 << 20;
  std::size_t written = 0;
  std::string lines;
  const auto write_lines = [&] {
    keep_in_place();
    file_.append(lines);
    lines.clear();
  };
  record_.admit(rows, [&](const Row& row) {
    if (lines.size() > most_bytes_held) write_lines();
    lines += json_line(row, record_.columns());
    ++written;
  });
  write_lines();
  return written;
}

void ResultsFolder::remove_partial_files() const {
  std::error_code ignored;
  for (const char* name : {"runs.csv.partial", "benchmark.json.partial"}) fs::remove(path_ / name, ignored);
}

Summary ResultsFolder::finish(bool complete) {
  keep_in_place();
  file_.sync();
  const Columns columns = record_.columns();
  manifest_["columns"] = describe_columns(columns, record_.counters());

  Summary summary;
  std::map<std::string, std::string> hashes;
  std::size_t left_out = 0;
  write_file(path_ / "runs.csv", [&](std::ostream& csv) {
    write_file(path_ / "benchmark.json", [&](std::ostream& json) {
      BenchmarkJson benchmarks(json, manifest_);
      csv << csv_header(columns, record_.counters());
      record_.for_each_case([&](std::uint64_t, const CaseRows& rows) {
        const CaseTotals totals = totals_of(
            rows.through([&](const Row& row) { csv << csv_line(row, columns, record_.counters()); }));
        benchmarks.add(totals);
        summary.add(totals);
        if (!totals.sample.grid_hash.empty()) hashes[totals.sample.instance] = totals.sample.grid_hash;
      });
      benchmarks.close();
      left_out = benchmarks.cases_left_out();
    });
  });
  manifest_["grid_hashes"] = Json::object_t(hashes.begin(), hashes.end());
  manifest_["rows"] = record_.row_count();
  manifest_["complete"] = complete;
  write_manifest();
  if (left_out > 0) {
    log_warning(fmt::format(
        "benchmark.json is partial: it leaves out {} case{} that failed or were skipped, so compare.py "
        "can show a gain that is none; mazebench compare counts them",
        left_out, left_out == 1 ? "" : "s"));
  }
  return summary;
}

}  // namespace mazebench::bench
