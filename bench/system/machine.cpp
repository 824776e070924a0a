#include "mazebench/bench/system/machine.hpp"

#include <hwy/highway.h>
#include <nlohmann/json.hpp>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <thread>

#include "mazebench/bench/system/topology.hpp"
#include "mazebench/common/control_group.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

using Json = nlohmann::ordered_json;

Json first_line(const char* path) {
  std::ifstream file(path);
  std::string line;
  return std::getline(file, line) ? Json(line) : Json();
}

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

std::string processor_model() {
  std::ifstream info("/proc/cpuinfo");
  // Arm processors have a part number and no name.
  for (std::string line; std::getline(info, line);) {
    const std::string_view value = trim(std::string_view(line).substr(line.find(':') + 1));
    if (line.starts_with("model name")) return std::string(value);
    if (line.starts_with("CPU part")) return fmt::format("{} part {}", system_names().machine, value);
  }
  return system_names().machine;
}

}  // namespace

std::optional<double> processor_quota() {
  static const std::optional<double> quota = ControlGroups::own().processor_quota();
  return quota;
}

int processor_count() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : static_cast<int>(std::thread::hardware_concurrency());
  // One thread more than the quota's whole processors would be throttled.
  return std::max(1, static_cast<int>(std::min<double>(cores, processor_quota().value_or(cores))));
}

std::string host_name() { return system_names().nodename; }

int core_count() {
  static const int cores = Topology().cores();
  return std::min(cores, processor_count());
}

std::string machine_kind() {
  const std::string kind = fmt::format("{}, {} cores", processor_model(), core_count());
  return core_count() == processor_count() ? kind : fmt::format("{}, {} threads", kind, processor_count());
}

std::optional<int> processors_of_kind(std::string_view kind) {
  const std::vector<std::string_view> words = split_words(kind);
  return words.size() < 2 ? std::nullopt : to_integer<int>(words[words.size() - 2]);
}

std::optional<double> load_average() {
  double load = 0;
  return getloadavg(&load, 1) == 1 ? std::optional(load) : std::nullopt;
}

std::string local_time(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::array<char, 64> text{};
  std::strftime(text.data(), text.size(), format, std::localtime(&now));
  return text.data();
}

Json describe_machine() {
  const utsname names = system_names();
  return {{"kind", machine_kind()},
          {"cpu", processor_model()},
          {"cores", core_count()},
          {"hardware_threads", processor_count()},
          {"memory_bytes", sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)},
          {"host", host_name()},
          {"system", fmt::format("{} {} {}", names.sysname, names.release, names.machine)},
          {"vector_target", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front())},
          {"processor_quota", processor_quota() ? Json(processor_quota().value_or(0)) : Json()},
          {"governor", first_line("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")},
          {"huge_pages", first_line("/sys/kernel/mm/transparent_hugepage/enabled")}};
}

}  // namespace mazebench::bench
