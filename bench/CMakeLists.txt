string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
if(MAZEBENCH_SANITIZE)
  string(APPEND flags " -fsanitize=${MAZEBENCH_SANITIZE}")
endif()
# These sanitizers replace the allocator themselves.
set(allocation_hooks 1)
if(flags MATCHES "-fsanitize=[^ ]*(address|thread|memory|leak)")
  set(allocation_hooks 0)
endif()
set(build_info "${CMAKE_CURRENT_BINARY_DIR}/build_info.hpp")
file(WRITE "${build_info}.in" "#pragma once
namespace mazebench::build_info {
inline constexpr const char* commit = \"@COMMIT@\";
inline constexpr const char* compiler = \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";
inline constexpr const char* type = \"${CMAKE_BUILD_TYPE}\";
inline constexpr const char* flags = R\"flags(${flags})flags\";
inline constexpr const char* benchmark_version = \"${benchmark_VERSION}\";
}
")
add_custom_target(mazebench_build_info
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${build_info}"
          -P "${PROJECT_SOURCE_DIR}/cmake/build_info.cmake"
  BYPRODUCTS "${build_info}" VERBATIM)

# Apart from the harness, so that it can be linked without the allocation hooks.
mazebench_add_library(trial
  trial/judge.cpp
  trial/pinning.cpp
  trial/solver_thread.cpp
  trial/trial.cpp
  verify/answer.cpp
  verify/conformance.cpp
  verify/fields.cpp
  verify/paths.cpp
  verify/shrink.cpp
  verify/structure.cpp
  verify/walk.cpp)
mazebench_share_headers(mazebench_trial)
target_link_libraries(mazebench_trial
  PUBLIC mazebench_algorithms mazebench_generators
  PRIVATE fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})

mazebench_add_library(harness
  command_line.cpp
  commands/analysis.cpp
  commands/check.cpp
  commands/flags.cpp
  commands/inputs.cpp
  commands/list.cpp
  commands/maze_files.cpp
  commands/merge.cpp
  commands/outputs.cpp
  commands/run.cpp
  commands/solution.cpp
  commands/solve.cpp
  commands/timeline.cpp
  measure/allocation_hooks.cpp
  measure/disturber.cpp
  measure/environment.cpp
  measure/index.cpp
  measure/index_files.cpp
  measure/memory_meter.cpp
  measure/named_values.cpp
  measure/passes.cpp
  measure/processor_watch.cpp
  measure/shared_problem.cpp
  measure/supervisor.cpp
  measure/surroundings.cpp
  measure/thread_hook.cpp
  measure/watch.cpp
  measure/worker.cpp
  measure/yardstick.cpp
  outside/command.cpp
  outside/conversation.cpp
  outside/outside_program.cpp
  outside/outside_solver.cpp
  outside/pipe_cost.cpp
  outside/program_code.cpp
  outside/program_files.cpp
  outside/protocol.cpp
  plan/file_instances.cpp
  plan/file_names.cpp
  plan/file_sets.cpp
  plan/instance.cpp
  plan/plan.cpp
  plan/roster.cpp
  plan/setting_keys.cpp
  plan/settings.cpp
  plan/spec_lists.cpp
  plan/sweep.cpp
  plan/toml_nesting.cpp
  plan/values.cpp
  run/agenda.cpp
  run/case_rows.cpp
  run/code_watch.cpp
  run/dry_run.cpp
  run/family_picture.cpp
  run/findings.cpp
  run/index_cache.cpp
  run/instance_run.cpp
  run/joining.cpp
  run/progress.cpp
  run/references.cpp
  run/run_log.cpp
  run/run_manifest.cpp
  run/runner.cpp
  run/shards.cpp
  run/slurm.cpp
  run/slurm_commands.cpp
  run/timeouts.cpp
  store/benchmark_json.cpp
  store/case_totals.cpp
  store/columns.cpp
  store/format_1.cpp
  store/json.cpp
  store/manifest.cpp
  store/moved_inputs.cpp
  store/overview.cpp
  store/record.cpp
  store/record_file.cpp
  store/results_folder.cpp
  store/row.cpp
  store/row_text.cpp
  store/summary.cpp
  system/activity.cpp
  system/build.cpp
  system/child_process.cpp
  system/labels.cpp
  system/load.cpp
  system/log.cpp
  system/machine.cpp
  system/perf_events.cpp
  system/proc_files.cpp
  system/process_memory.cpp
  system/process_tree.cpp
  system/processor_time.cpp
  system/program_file.cpp
  system/program_image.cpp
  system/residence.cpp
  system/shell_words.cpp
  system/signals.cpp
  system/topology.cpp
  system/watched_files.cpp)
mazebench_unite(mazebench_harness)
mazebench_precompile(mazebench_harness <nlohmann/json.hpp>)
# CLI11 runs once, and optimising it fully takes longer than any other file.
set_source_files_properties(commands/flags.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-Og> SKIP_PRECOMPILE_HEADERS ON)
# Alone in their objects, they are linked only into the programs that measure.
set_source_files_properties(measure/allocation_hooks.cpp measure/thread_hook.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(mazebench_harness mazebench_build_info)
target_include_directories(mazebench_harness PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
file(RELATIVE_PATH data_from_program "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/mazebench")
target_compile_definitions(mazebench_harness
  PRIVATE
    "MAZEBENCH_VERSION=\"${PROJECT_VERSION}\""
    "MAZEBENCH_DATA_FROM_PROGRAM=\"${data_from_program}\""
    "MAZEBENCH_ALLOCATION_HOOKS=${allocation_hooks}"
  PUBLIC
    "$<BUILD_INTERFACE:MAZEBENCH_DATA_FOLDER=\"${PROJECT_SOURCE_DIR}\">"
  INTERFACE
    "MAZEBENCH_PROGRAM_BUILD_TYPE=\"$<CONFIG>\"")
# A program that links the harness then carries its own flags, for the manifest.
target_compile_options(mazebench_harness INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-frecord-gcc-switches>)
target_link_libraries(mazebench_harness
  PUBLIC mazebench_trial
  PRIVATE
    benchmark::benchmark fmt::fmt mazebench::hwloc hwy::hwy simdjson::simdjson Threads::Threads tomlplusplus::tomlplusplus
    $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:CLI11::CLI11>
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    # The shared library has a third of all the symbols that each worker looks up when it starts.
    $<BUILD_INTERFACE:spdlog::spdlog_header_only>)

if(PROJECT_IS_TOP_LEVEL)
  add_executable(mazebench main.cpp)
  # The loader searches the libraries in this order, and most symbols are in the compiler's own.
  target_link_libraries(mazebench PRIVATE ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES} mazebench_harness)
endif()
