// Which of a plan's cases a folder still needs.
#pragma once

#include "mazebench/bench/plan/plan.hpp"
#include "mazebench/bench/store/record.hpp"

namespace mazebench::bench {

// Those that it lacks, and those with a trouble that is to be retried. An instance's solvers must share one
// kind of machine, so with any of these come the instance's cases from other kinds than this one. A fault
// stands on any machine.
void for_each_due_case(const Plan& plan, const Record& record, Troubles retry,
                       const std::function<void(const Case&)>& visit);

// Whether none is due, whatever machine asks.
bool is_all_done(const Plan& plan, const Record& record);

}  // namespace mazebench::bench
