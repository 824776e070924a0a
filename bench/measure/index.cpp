#include "mazebench/bench/measure/index.hpp"

namespace mazebench::bench {

Index::Index(const SharedProblem& problem, const Job& job) : files_(std::make_unique<IndexFiles>()) {
  Job building = job;
  building.index = files_->path();
  // No query is asked, but the verdict needs one to belong to.
  const PassResult result = bench::run_pass(problem, building, Pass::build, {Query{}});
  const Outcome& outcome = result.outcomes[0];
  verdict_ = outcome.verdict();
  if (verdict_.status != Status::skipped) files_->require_room();
  cost_ = {.time = outcome.fate->figures.preparation,
           .extra_cpu_s = result.figures.extra_cpu_s,
           .memory_bytes = result.figures.peaks.value_or(MemoryPeaks{}).total,
           .index_bytes = files_->bytes(),
           .remarks = verdict_.is_ok() ? verdict_.reason : "",
           .hindrance = result.figures.hindrance};
  stamp_ = files_->stamp();
}

Index::Index(std::unique_ptr<IndexFiles> files, const BuildCost& cost, const Limits& limits)
    : files_(std::move(files)), cost_(cost), stamp_(files_->stamp()) {
  if (cost.time.wall_s > limits.seconds_for(Stage::building)) {
    verdict_ = {Status::timeout, timeout_reason(limits, Stage::building)};
  } else if (limits.memory_bytes > 0 && cost.memory_bytes > limits.memory_bytes) {
    verdict_ = {Status::out_of_memory, memory_reason(limits.memory_bytes)};
  }
  if (!verdict_.is_ok()) verdict_.reason += ", in building the cached index";
}

PassResult Index::run_pass(const SharedProblem& problem, Job job, Pass pass,
                           const std::vector<Query>& queries) {
  if (verdict_.is_ok()) {
    job.index = files_->path();
    PassResult result = bench::run_pass(problem, job, pass, queries);
    if (!std::filesystem::exists(files_->folder()))
      throw std::runtime_error(files_->folder().string() + ": an index was removed while it was in use");
    if (files_->stamp() == stamp_) return result;
    verdict_ = {Status::wrong, "it changed its index after building it"};
  }
  return {std::vector(queries.size(), Outcome::of(verdict_))};
}

}  // namespace mazebench::bench
