#include "mazebench/algorithms/solver.hpp"

// One line for each solver: the function in its file that describes it.
#define MAZEBENCH_SOLVERS(ENTRY) \
  ENTRY(dfs_recursive)           \
  ENTRY(dfs_stack)               \
  ENTRY(clockwise)               \
  ENTRY(clockwise_tree)          \
  ENTRY(wall_follower)           \
  ENTRY(tremaux)                 \
  ENTRY(flood_fill)              \
  ENTRY(iddfs)                   \
  ENTRY(ida_star)                \
  ENTRY(bfs)                     \
  ENTRY(bfs_bidirectional)       \
  ENTRY(dijkstra)                \
  ENTRY(astar)                   \
  ENTRY(astar_bidirectional)     \
  ENTRY(greedy)                  \
  ENTRY(detour)                  \
  ENTRY(jps)                     \
  ENTRY(boost_bfs)               \
  ENTRY(boost_bfs_implicit)      \
  ENTRY(boost_dfs)               \
  ENTRY(boost_astar)             \
  ENTRY(boost_dijkstra)          \
  ENTRY(parallel_bfs)            \
  ENTRY(parallel_frontier)       \
  ENTRY(parallel_fill)           \
  ENTRY(parallel_contract)       \
  ENTRY(parallel_tiles)          \
  ENTRY(delta_stepping)          \
  ENTRY(hda)                     \
  ENTRY(multiqueue)              \
  ENTRY(pase)                    \
  ENTRY(parallel_dfs)            \
  ENTRY(automatic)               \
  ENTRY(subgoal)                 \
  ENTRY(indexed)

#define MAZEBENCH_DECLARE(function) SolverInfo function();
#define MAZEBENCH_DESCRIBE(function) solvers::function(),

namespace mazebench {
namespace solvers {
MAZEBENCH_SOLVERS(MAZEBENCH_DECLARE)
}

const std::vector<SolverInfo>& builtin_solvers() {
  static const std::vector<SolverInfo> catalog{MAZEBENCH_SOLVERS(MAZEBENCH_DESCRIBE)};
  return catalog;
}

}  // namespace mazebench
