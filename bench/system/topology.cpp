#include "mazebench/bench/system/topology.hpp"

#include <hwloc.h>

#include <algorithm>
#include <map>
#include <span>

namespace mazebench::bench {
namespace {

// Takes from each of the object's children in turn.
std::vector<hwloc_obj_t> dealt_threads(hwloc_obj_t object) {
  if (object->type == HWLOC_OBJ_PU) return {object};
  std::multimap<std::size_t, hwloc_obj_t> by_turn;
  for (hwloc_obj_t child : std::span(object->children, object->arity)) {
    std::size_t turn = 0;
    for (hwloc_obj_t thread : dealt_threads(child)) by_turn.emplace(turn++, thread);
  }
  std::vector<hwloc_obj_t> threads;
  threads.reserve(by_turn.size());
  for (const auto& [turn, thread] : by_turn) threads.push_back(thread);
  return threads;
}

unsigned rank_in_core(hwloc_obj_t thread) {
  return thread->parent->type == HWLOC_OBJ_CORE ? thread->sibling_rank : 0;
}

using Bitmap = std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)>;
Bitmap new_bitmap() { return {hwloc_bitmap_alloc(), hwloc_bitmap_free}; }

// hwloc numbers the kinds from the slowest. Where it cannot rank them, they count as one.
std::vector<Bitmap> kinds_from_the_fastest(hwloc_topology_t topology) {
  std::vector<Bitmap> kinds;
  for (int kind = hwloc_cpukinds_get_nr(topology, 0); kind-- > 0;) {
    Bitmap threads = new_bitmap();
    int rank = -1;
    if (hwloc_cpukinds_get_info(topology, kind, threads.get(), &rank, nullptr, nullptr, 0) == 0 && rank >= 0)
      kinds.push_back(std::move(threads));
  }
  if (kinds.empty())
    hwloc_bitmap_copy(kinds.emplace_back(new_bitmap()).get(), hwloc_get_root_obj(topology)->cpuset);
  return kinds;
}

// A system that does not tell its cores has one for each hardware thread.
int cores_among(hwloc_topology_t topology, hwloc_const_cpuset_t threads) {
  const int cores = hwloc_get_nbobjs_inside_cpuset_by_type(topology, threads, HWLOC_OBJ_CORE);
  return cores > 0 ? cores : hwloc_bitmap_weight(threads);
}

}  // namespace

Topology::Topology(const char* synthetic) {
  hwloc_topology_t made = nullptr;
  if (hwloc_topology_init(&made) != 0) throw std::bad_alloc();
  topology_.reset(made, hwloc_topology_destroy);
  if ((synthetic != nullptr && hwloc_topology_set_synthetic(made, synthetic) != 0) ||
      hwloc_topology_load(made) != 0)
    throw std::runtime_error("hwloc cannot read the machine's topology");
  const Bitmap allowed = new_bitmap();
  if (is_this_machine() && hwloc_get_cpubind(made, allowed.get(), HWLOC_CPUBIND_THREAD) == 0)
    hwloc_topology_restrict(made, allowed.get(), HWLOC_RESTRICT_FLAG_REMOVE_CPULESS);
}

bool Topology::is_this_machine() const { return hwloc_topology_is_thissystem(topology_.get()) != 0; }

int Topology::cores() const {
  return cores_among(topology_.get(), hwloc_get_root_obj(topology_.get())->cpuset);
}

int Topology::fastest_cores() const {
  return cores_among(topology_.get(), kinds_from_the_fastest(topology_.get()).front().get());
}

std::vector<int> Topology::placement(Pin pin) const {
  if (pin == Pin::none) return {};
  std::vector<hwloc_obj_t> threads = dealt_threads(hwloc_get_root_obj(topology_.get()));
  const std::vector<Bitmap> kinds = kinds_from_the_fastest(topology_.get());
  const auto order = [&](hwloc_obj_t thread) {
    const auto has_it = [&](const Bitmap& kind) {
      return hwloc_bitmap_isset(kind.get(), thread->os_index) != 0;
    };
    const auto kind = static_cast<unsigned>(std::find_if(kinds.begin(), kinds.end(), has_it) - kinds.begin());
    return pin == Pin::compact ? std::pair(kind, thread->logical_index)
                               : std::pair(rank_in_core(thread), kind);
  };
  std::stable_sort(threads.begin(), threads.end(),
                   [&](hwloc_obj_t a, hwloc_obj_t b) { return order(a) < order(b); });
  std::vector<int> numbers;
  numbers.reserve(threads.size());
  for (hwloc_obj_t thread : threads) numbers.push_back(static_cast<int>(thread->os_index));
  return numbers;
}

nlohmann::ordered_json Topology::describe() const {
  const auto count = [&](hwloc_obj_type_t type) { return hwloc_get_nbobjs_by_type(topology_.get(), type); };
  // Cores of different kinds may have caches of different sizes.
  std::map<std::pair<unsigned, std::uint64_t>, int> counts;
  for (const hwloc_obj_type_t type :
       {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L4CACHE}) {
    for (hwloc_obj_t cache = nullptr;
         (cache = hwloc_get_next_obj_by_type(topology_.get(), type, cache)) != nullptr;)
      ++counts[{cache->attr->cache.depth, cache->attr->cache.size}];
  }
  auto caches = nlohmann::ordered_json::array();
  for (const auto& [kind, number] : counts)
    caches.push_back({{"level", kind.first}, {"bytes", kind.second}, {"count", number}});
  auto kinds = nlohmann::ordered_json::array();
  for (const Bitmap& kind : kinds_from_the_fastest(topology_.get())) {
    std::vector<int> numbers;
    for (int number = -1; (number = hwloc_bitmap_next(kind.get(), number)) >= 0;) numbers.push_back(number);
    kinds.push_back({{"cores", cores_among(topology_.get(), kind.get())}, {"processors", numbers}});
  }
  return {{"packages", count(HWLOC_OBJ_PACKAGE)},
          {"numa_nodes", count(HWLOC_OBJ_NUMANODE)},
          {"cores", cores()},
          {"hardware_threads", count(HWLOC_OBJ_PU)},
          {"caches", caches},
          {"kinds", kinds},
          {"is_this_machine", is_this_machine()}};
}

}  // namespace mazebench::bench
