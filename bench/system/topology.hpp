// The machine's packages, memory nodes, caches, cores and hardware threads, as hwloc sees them.
#pragma once

#include <nlohmann/json.hpp>

#include <memory>
#include <string_view>
#include <vector>

struct hwloc_topology;

namespace mazebench::bench {

enum class Pin : std::uint8_t { none, compact, spread };
inline constexpr std::array<std::string_view, 3> pin_names{"none", "compact", "spread"};

class Topology {
 public:
  // Of the processors that this process may use; or a made-up one, in hwloc's notation: "pack:2 core:4 pu:2".
  explicit Topology(const char* synthetic = nullptr);

  // False also where HWLOC_SYNTHETIC or HWLOC_XMLFILE stands in for the machine.
  bool is_this_machine() const;

  int cores() const;
  // Those of the fastest kind.
  int fastest_cores() const;

  // The system's numbers of all the hardware threads, in the order in which a case's threads take them.
  // `compact` fills one core after another. `spread` keeps as far from those taken as it can, and gives no
  // core a second thread while another has none. Both take faster cores first. `none` has no order.
  std::vector<int> placement(Pin pin) const;

  nlohmann::ordered_json describe() const;

 private:
  std::shared_ptr<hwloc_topology> topology_;
};

}  // namespace mazebench::bench
