// The machine and the program that a run's numbers come from.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>

namespace mazebench {

// Those that this process may run on.
int core_count();
std::string host_name();
// The processor model and the core count: what two machines must share for their times to be mixed.
std::string machine_kind();
std::optional<double> load_average();

// How many times faster a pure compute loop runs on so many threads than on one, right now.
double control_speedup(int threads);

nlohmann::ordered_json describe_machine();
nlohmann::ordered_json describe_build();

}  // namespace mazebench
