#include "mazebench/bench/system/perf_events.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <charconv>
#include <cstring>
#include <map>
#include <utility>

#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

struct EventCode {
  std::uint32_t type;
  std::uint64_t config;
};

std::map<std::string, EventCode, std::less<>> named_events() {
  std::map<std::string, EventCode, std::less<>> events;
  // In the order of the kernel's numbers. Names in one text mean the same.
  const auto number = [&](std::uint32_t type, std::initializer_list<std::string_view> texts) {
    for (std::uint64_t config = 0; const std::string_view text : texts) {
      for (const std::string_view name : split_words(text)) events.emplace(name, EventCode{type, config});
      ++config;
    }
  };
  number(PERF_TYPE_HARDWARE, {"cycles cpu-cycles", "instructions", "cache-references", "cache-misses",
                              "branches branch-instructions", "branch-misses", "bus-cycles",
                              "stalled-cycles-frontend", "stalled-cycles-backend", "ref-cycles"});
  number(PERF_TYPE_SOFTWARE, {"cpu-clock", "task-clock", "page-faults faults", "context-switches cs",
                              "cpu-migrations migrations", "minor-faults", "major-faults"});
  constexpr std::array caches{"L1-dcache", "L1-icache", "LLC", "dTLB", "iTLB", "branch", "node"};
  constexpr std::array accesses{"loads", "stores", "prefetches"};
  constexpr std::array misses{"load-misses", "store-misses", "prefetch-misses"};
  for (std::size_t cache = 0; cache < caches.size(); ++cache) {
    for (std::size_t kind = 0; kind < accesses.size(); ++kind) {
      const std::uint64_t config = cache | kind << 8;
      events[fmt::format("{}-{}", caches[cache], accesses[kind])] = {PERF_TYPE_HW_CACHE, config};
      events[fmt::format("{}-{}", caches[cache], misses[kind])] = {PERF_TYPE_HW_CACHE, config | 1 << 16};
    }
  }
  return events;
}

EventCode code_of(std::string_view name) {
  static const auto events = named_events();
  if (const auto known = events.find(name); known != events.end()) return known->second;
  EventCode raw{PERF_TYPE_RAW, 0};
  if (name.starts_with('r') && name.size() <= 17) {
    const auto [end, error] = std::from_chars(name.data() + 1, name.data() + name.size(), raw.config, 16);
    if (error == std::errc() && end == name.data() + name.size()) return raw;
  }
  std::vector<std::string> names;
  names.reserve(events.size());
  for (const auto& [known, code] : events) names.push_back(known);
  fail_unknown("event", name, names);
}

bool is_of_the_kernel(EventCode code) {
  return code.type == PERF_TYPE_SOFTWARE &&
         (code.config == PERF_COUNT_SW_CONTEXT_SWITCHES || code.config == PERF_COUNT_SW_CPU_MIGRATIONS);
}

perf_event_attr attributes_of(std::string_view name) {
  const bool is_user_only = name.ends_with(":u");
  const EventCode code = code_of(name.substr(0, name.size() - (is_user_only ? 2 : 0)));
  if (is_user_only && is_of_the_kernel(code)) fail("{} is always 0; leave out the :u", name);
  perf_event_attr attributes{};
  attributes.size = sizeof attributes;
  attributes.type = code.type;
  attributes.config = code.config;
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  attributes.inherit = 1;
  attributes.exclude_hv = 1;
  attributes.exclude_kernel = is_user_only ? 1 : 0;
  return attributes;
}

}  // namespace

void PerfEvents::require_known(std::string_view name) { attributes_of(name); }

PerfEvents::PerfEvents(std::vector<std::string> names) : names_(std::move(names)) {
  for (const std::string& name : names_) {
    perf_event_attr attributes = attributes_of(name);
    const auto descriptor =
        static_cast<int>(syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
    if (descriptor < 0 && (errno == EACCES || errno == EPERM)) {
      const bool may_narrow =
          !name.ends_with(":u") && !is_of_the_kernel({attributes.type, attributes.config});
      fail("you may not count {} here; have kernel.perf_event_paranoid set to 1{}", name,
           may_narrow ? fmt::format(", or try {}:u, which leaves out the kernel", name) : "");
    }
    if (descriptor < 0) fail("this machine cannot count {}: {}", name, std::strerror(errno));
    descriptors_.emplace_back(descriptor, "cannot count an event");
  }
}

PerfEvents::Values PerfEvents::lap() {
  Values values{};
  for (std::size_t i = 0; i < descriptors_.size(); ++i) {
    Reading now{};
    if (read(descriptors_[i].get(), &now, sizeof now) < 0) throw_system_error("cannot read " + names_[i]);
    const Reading before = std::exchange(last_[i], now);
    const std::uint64_t running = now.running_ns - before.running_ns;
    const std::uint64_t enabled = now.enabled_ns - before.enabled_ns;
    values[i] = static_cast<double>(now.count - before.count);
    if (running > 0 && running < enabled)
      values[i] *= static_cast<double>(enabled) / static_cast<double>(running);
  }
  return values;
}

}  // namespace mazebench::bench
