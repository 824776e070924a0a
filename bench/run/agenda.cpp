#include "mazebench/bench/run/agenda.hpp"

#include <algorithm>

#include "mazebench/bench/system/machine.hpp"

namespace mazebench::bench {
namespace {

bool is_done(std::span<const Case> cases, const Record& record, Troubles retry) {
  const Record::Stored* first = nullptr;
  return std::all_of(cases.begin(), cases.end(), [&](const Case& which) {
    const Record::Stored* stored = record.find(which.key());
    if (stored == nullptr || stored->is_chosen_by(retry)) return false;
    if (stored->has_fault()) return true;
    first = first == nullptr ? stored : first;
    return stored->machine == first->machine;
  });
}

}  // namespace

void for_each_due_case(const Plan& plan, const Record& record, Troubles retry,
                       const std::function<void(const Case&)>& visit) {
  const std::uint64_t here = machine_hash(machine_kind());
  plan.all_instances_cases([&](std::span<const Case> cases) {
    if (is_done(cases, record, retry)) return true;
    for (const Case& which : cases) {
      const Record::Stored* stored = record.find(which.key());
      if (stored == nullptr || stored->is_chosen_by(retry) ||
          (stored->machine != here && !stored->has_fault()))
        visit(which);
    }
    return true;
  });
}

bool is_all_done(const Plan& plan, const Record& record) {
  return plan.all_instances_cases([&](std::span<const Case> cases) { return is_done(cases, record, {}); });
}

}  // namespace mazebench::bench
