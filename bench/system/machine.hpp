// The machine that a run's numbers come from.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>

namespace mazebench::bench {

// That of its control group, in processors.
std::optional<double> processor_quota();
// The hardware threads that this process may run on, within that quota, and the cores that they are of.
int processor_count();
int core_count();
std::string host_name();
// The processor model and those counts: what two machines must share for their times to be mixed.
std::string machine_kind();
std::optional<int> processors_of_kind(std::string_view kind);
std::optional<double> load_average();
// In the notation of strftime.
std::string local_time(const char* format);

nlohmann::ordered_json describe_machine();

}  // namespace mazebench::bench
