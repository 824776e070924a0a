#include "mazebench/bench/run/dry_run.hpp"

#include <iostream>

#include "mazebench/bench/run/agenda.hpp"
#include "mazebench/bench/run/joining.hpp"
#include "mazebench/bench/run/run_log.hpp"
#include "mazebench/bench/run/run_manifest.hpp"
#include "mazebench/bench/store/results_folder.hpp"
#include "mazebench/bench/system/log.hpp"

namespace mazebench::bench {

void print_cases(const Study& study, const std::optional<std::filesystem::path>& folder) {
  Record done;
  if (folder) {
    resumed_manifest(*folder, make_manifest(study));
    done = Record(*folder, all_columns());
  }
  std::size_t cases = 0;
  std::size_t instances = 0;
  std::string last_instance;
  study.plan.for_each_case([&](const Case& which) {
    const std::string instance = which.instance.full_name();
    instances += std::exchange(last_instance, instance) != instance ? 1 : 0;
  });
  for_each_due_case(study.plan, done, study.sweep.retry, [&](const Case& which) {
    std::cout << fmt::format("{}\t{}\tthreads={}\trepetition={}\tqueries={}\n", which.instance.full_name(),
                             which.contestant.solver, which.contestant.threads, which.repetition,
                             which.instance.query_count);
    ++cases;
  });
  log_placement(study);
  log_info(fmt::format("{} cases to measure, on {} instances", cases, instances));
}

}  // namespace mazebench::bench
