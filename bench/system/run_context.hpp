// What the long steps of a run need to know of it. The default is that of a command which Ctrl-C simply ends.
#pragma once

#include <functional>

#include "mazebench/bench/system/signals.hpp"

namespace mazebench::bench {

struct RunContext {
  StopToken stop{};
  std::function<void()> chore = [] {};  // once a second during a long case
  std::function<void()> tidy = [] {};   // before a stop ends a LongPhase
};

}  // namespace mazebench::bench
