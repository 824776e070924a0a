#include "mazebench/bench/commands/outputs.hpp"

#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

bool is_results_folder(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / manifest_name, unreadable) && fs::exists(folder / record_name, unreadable);
}

// scripts/mazebench/outputs.py has the same rule.
bool belongs_to_results(const fs::path& file) {
  const fs::path folder = file.parent_path();
  if (file.filename() == "runs.csv") return is_results_folder(folder);
  if (std::error_code unreadable; !fs::exists(file, unreadable)) return false;
  if (folder.filename() == "mazes") return is_results_folder(folder.parent_path());
  const fs::path report_index = folder.parent_path() / ".report-files.json";
  return fs::exists(report_index) &&
         read_file(report_index).find(to_text((folder.filename() / file.filename()).string())) !=
             std::string::npos;
}

}  // namespace

void require_replaceable(const fs::path& output, const std::vector<fs::path>& inputs) {
  std::error_code missing;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(output, input, missing))
      fail("{}: this is an input of the command; choose another name", output.string());
  }
  if (belongs_to_results(fs::weakly_canonical(fs::absolute(output), missing)))
    fail("{}: this belongs to a results folder or its report; choose another name", output.string());
}

}  // namespace mazebench::bench
