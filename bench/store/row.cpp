#include "mazebench/bench/store/row.hpp"

#include "mazebench/common/hash.hpp"

namespace mazebench::bench {

std::uint64_t Row::key_of_case() const { return case_key(instance, scenario, solver, threads, repetition); }

Troubles Row::troubles() const {
  Troubles found = trouble_of(status).set(disturbed_trouble, !disturbance.empty());
  // If the time-out is measured again, so must be what was skipped for it.
  return skip_cause == "after_timeout" ? found | trouble_of(Status::timeout) : found;
}

CaseRows CaseRows::through(std::function<void(Row&)> step) const {
  return {count, [make = make, step = std::move(step)](std::size_t place) {
            Row row = make(place);
            step(row);
            return row;
          }};
}

std::uint64_t case_key(std::string_view instance, std::string_view scenario, std::string_view solver,
                       std::int64_t threads, std::int64_t repetition) {
  return Hash().add(instance).add(scenario).add(solver).add(threads).add(repetition).value();
}

std::uint64_t machine_hash(std::string_view kind) { return Hash().add(kind).value(); }

}  // namespace mazebench::bench
