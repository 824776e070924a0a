mazebench_add_library(algorithms
  auto.cpp
  auto_costs.cpp
  boost/boost_astar.cpp
  boost/boost_bfs.cpp
  boost/boost_bfs_implicit.cpp
  boost/boost_dfs.cpp
  boost/boost_dijkstra.cpp
  boost/csr_graph.cpp
  buffer.cpp
  catalog.cpp
  choice.cpp
  counters.cpp
  indexed/climb.cpp
  indexed/core_search.cpp
  indexed/corners.cpp
  indexed/hierarchy.cpp
  indexed/hub_choice.cpp
  indexed/hub_labels.cpp
  indexed/hub_trees.cpp
  indexed/indexed.cpp
  indexed/leg_scanner.cpp
  indexed/path_index.cpp
  indexed/path_writer.cpp
  indexed/pruned_search.cpp
  indexed/routes.cpp
  indexed/subgoal.cpp
  parallel/engine/band_grid.cpp
  parallel/engine/contraction.cpp
  parallel/engine/corridors.cpp
  parallel/engine/junction_graph.cpp
  parallel/engine/kernels.cpp
  parallel/engine/lattice.cpp
  parallel/engine/lattice_cells.cpp
  parallel/engine/patches.cpp
  parallel/engine/path_writing.cpp
  parallel/engine/pillars.cpp
  parallel/engine/route_search.cpp
  parallel/engine/skeleton.cpp
  parallel/engine/taut_line.cpp
  parallel/frontier/depths.cpp
  parallel/frontier/frontier_field.cpp
  parallel/frontier/frontier_search.cpp
  parallel/frontier/legs.cpp
  parallel/frontier/spreading.cpp
  parallel/frontier/wave.cpp
  parallel/parallel_bfs.cpp
  parallel/parallel_contract.cpp
  parallel/parallel_fill.cpp
  parallel/parallel_frontier.cpp
  parallel/parallel_tiles.cpp
  parallel/tiles/tile_kernel.cpp
  parallel/tiles/tile_search.cpp
  rivals/delta_stepping.cpp
  rivals/hda.cpp
  rivals/multiqueue.cpp
  rivals/parallel_dfs.cpp
  rivals/pase.cpp
  serial/astar.cpp
  serial/astar_bidirectional.cpp
  serial/bfs.cpp
  serial/bfs_bidirectional.cpp
  serial/clockwise.cpp
  serial/clockwise_tree.cpp
  serial/detour.cpp
  serial/dfs_recursive.cpp
  serial/dfs_stack.cpp
  serial/dijkstra.cpp
  serial/flood_fill.cpp
  serial/greedy.cpp
  serial/iterative_deepening.cpp
  serial/jps.cpp
  serial/tremaux.cpp
  serial/wall_follower.cpp
  support/cell_map.cpp
  support/cost_table.cpp
  support/detour_search.cpp
  support/jump_planes.cpp
  support/mapped_stack.cpp
  support/trail.cpp)
mazebench_precompile(mazebench_algorithms <queue> <thread> <tbb/parallel_for.h> <tbb/spin_mutex.h>)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
# Compiling the solvers together changes what is inlined into them, so it is only for builds that time nothing.
if(MAZEBENCH_SANITIZE OR build_type MATCHES "^(DEBUG|NONE)$")
  mazebench_unite(mazebench_algorithms)
  # Highway includes the kernels again for each instruction set, and Boost.Graph's headers depend on their order.
  set_source_files_properties(parallel/engine/kernels.cpp
    parallel/frontier/depths.cpp parallel/frontier/legs.cpp parallel/frontier/spreading.cpp parallel/tiles/tile_kernel.cpp
    boost/boost_astar.cpp boost/boost_bfs_implicit.cpp boost/boost_dfs.cpp boost/boost_dijkstra.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
target_link_libraries(mazebench_algorithms
  PUBLIC mazebench_grid TBB::tbb
  PRIVATE $<BUILD_INTERFACE:Boost::headers> fmt::fmt hwy::hwy)
