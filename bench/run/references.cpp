#include "mazebench/bench/run/references.hpp"

#include <atomic>
#include <chrono>
#include <future>

#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/system/activity.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/common/memory_budget.hpp"

namespace mazebench::bench {
namespace {

// A file for each tiny maze would cost more than it saves.
constexpr double worth_keeping_s = 0.02;

std::string checksum(const std::filesystem::path& file, const Json& answers) {
  return Hash().add(file.filename().string()).add(to_text(answers)).hex();
}

// Each search has its own copy of the grid, and its queues.
int searching_threads(const Grid& grid, std::size_t searches) {
  if (searches < 2 || grid.cells() * static_cast<std::int64_t>(searches) < 100'000) return 1;
  const auto that_fit = available_memory() / (grid.cells() / 4 + (128 << 20));
  return static_cast<int>(
      std::clamp<std::uint64_t>(std::min<std::uint64_t>(that_fit, searches), 1, processor_count()));
}

}  // namespace

References::References(const std::filesystem::path& results, const GridProblem& problem,
                       const std::string& terrain_hash, std::vector<Judge*> judges)
    : grid_(problem.grid), judges_(std::move(judges)) {
  Hash asked;
  asked.add(terrain_hash)
      .add(to_string(problem.moves))
      .add(to_string(problem.step_cost))
      .add(to_string(problem.task));
  for (const Point goal : problem.goals) asked.add(goal.x).add(goal.y);
  for (const Judge* judge : judges_) {
    const auto [start, goal] = judge->query();
    asked.add(start.x).add(start.y).add(goal.x).add(goal.y);
  }
  file_ = results / references_folder_name / (asked.hex() + ".json");
  recall();
}

// Each entry is null if unknown, [] for no path, or the two parts of the length and the cells reached.
void References::recall() {
  if (std::error_code missing; !std::filesystem::exists(file_, missing)) return;
  Json kept = parse_json(read_file(file_));
  if (!kept.is_object() || kept["checksum"] != checksum(file_, kept["answers"])) return;
  for (std::size_t i = 0; i < judges_.size(); ++i) {
    const Json& answer = kept["answers"].at(i);
    if (answer.is_array())
      judges_[i]->recall(answer.empty() ? Answer{} : Answer{{answer.at(0), answer.at(1)}, answer.at(2)});
  }
}

void References::keep() {
  double searched_s = 0;
  for (const Judge* judge : judges_) searched_s += judge->search_seconds();
  if (searched_s - kept_s_ < worth_keeping_s) return;
  kept_s_ = searched_s;
  Json answers = Json::array();
  for (Judge* judge : judges_) {
    const Answer answer = judge->has_searched() ? judge->optimal() : Answer{};
    answers.push_back(answer.is_found()
                          ? Json::array({answer.length.straight, answer.length.root_two, answer.reached})
                      : judge->has_searched() ? Json::array()
                                              : Json());
  }
  write_file(file_, [&](std::ostream& out) {
    out << to_text({{"checksum", checksum(file_, answers)}, {"answers", answers}}) << '\n';
  });
}

void References::search_all() {
  std::vector<Judge*> waiting = judges_;
  std::erase_if(waiting, [](const Judge* judge) { return judge->has_searched(); });
  const int threads = searching_threads(grid_, waiting.size());
  // In rounds, so that a kill loses only the last one.
  for (std::atomic<std::size_t> next = 0; next < waiting.size(); keep()) {
    begin_activity(fmt::format("reference searches, {} of {} done", next.load(), waiting.size()));
    const auto round_end = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    const auto search = [&] {
      for (std::size_t i = 0; std::chrono::steady_clock::now() < round_end && (i = next++) < waiting.size();)
        waiting[i]->search();
    };
    // oneTBB's idle threads would spin into the first case.
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, search));
    search();
    for (std::future<void>& helper : helpers) helper.get();
  }
}

}  // namespace mazebench::bench
