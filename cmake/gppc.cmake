# mazebench_add_gppc_entry(<target> [NAME <solver name>] [ANY_PATH] SOURCES <file>...)
#
# Builds an entry to the Grid-based Path Planning Competition, unchanged, as a library. Link <target> and
# include "<target>.hpp", which declares `mazebench::SolverInfo <target>()`. The solver is held to shortest
# paths unless ANY_PATH is given.
function(mazebench_add_gppc_entry target)
  cmake_parse_arguments(PARSE_ARGV 1 ENTRY "ANY_PATH" "NAME" "SOURCES")
  if(NOT ENTRY_SOURCES OR ENTRY_UNPARSED_ARGUMENTS OR NOT target MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    message(FATAL_ERROR "usage: mazebench_add_gppc_entry(<C++ identifier> [NAME <name>] [ANY_PATH] SOURCES <file>...)")
  endif()
  if(NOT ENTRY_NAME)
    string(REPLACE "_" "-" ENTRY_NAME "${target}")
  endif()

  set(support "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gppc")
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${target}-include")
  file(CONFIGURE OUTPUT "${generated}/${target}.hpp" CONTENT "#pragma once
#include <mazebench/algorithms/solver.hpp>
[[gnu::visibility(\"default\")]] mazebench::SolverInfo ${target}();
")

  # Every entry defines the same four functions. Hidden in a shared library each, several can be compared.
  # The adapter is compiled apart, because it needs C++20 and an entry may not be valid C++20.
  add_library(${target} SHARED ${ENTRY_SOURCES})
  add_library(${target}_adapter OBJECT "${support}/adapter.cpp")
  set(folders "")
  foreach(source IN LISTS ENTRY_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(folder "${source}" DIRECTORY)
    list(APPEND folders "${folder}")
  endforeach()
  set_target_properties(${target} ${target}_adapter PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${folders} "${support}" INTERFACE "${generated}")
  target_link_libraries(${target} PRIVATE ${target}_adapter)
  target_compile_features(${target}_adapter PRIVATE cxx_std_20)
  target_include_directories(${target}_adapter PRIVATE
    "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>"
    "$<TARGET_PROPERTY:mazebench::algorithms,INTERFACE_INCLUDE_DIRECTORIES>")
  target_compile_definitions(${target}_adapter PRIVATE
    "ENTRY_FUNCTION=${target}" "ENTRY_NAME=\"${ENTRY_NAME}\"" "ENTRY_SHORTEST=$<NOT:$<BOOL:${ENTRY_ANY_PATH}>>")
endfunction()
