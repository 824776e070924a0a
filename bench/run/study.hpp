#pragma once

#include "mazebench/bench/plan/plan.hpp"
#include "mazebench/bench/store/manifest.hpp"

namespace mazebench::bench {

// All that one `run` command has worked out before it measures.
struct Study {
  const Catalog& catalog;
  Sweep sweep;
  Roster roster;
  Plan plan;
  Json build;
  Topology topology;
  // By instance, the grid hashes of the run that this one repeats, if any.
  std::map<std::string, Json> earlier_hashes;

  // Those to which a case's threads are pinned, in turn. None if they are not.
  std::vector<int> processors_for(int threads) const {
    std::vector<int> processors = topology.placement(topology.is_this_machine() ? sweep.pin : Pin::none);
    processors.resize(std::min<std::size_t>(processors.size(), threads));
    return processors;
  }
};

}  // namespace mazebench::bench
