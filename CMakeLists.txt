cmake_minimum_required(VERSION 3.22...3.31)
project(mazebench VERSION 1.2.0 LANGUAGES CXX
  DESCRIPTION "Verified benchmarks of serial and parallel maze search")

option(MAZEBENCH_DEVELOPER "Build the tests and the micro-benchmarks" OFF)
option(MAZEBENCH_UNITY "Compile each folder as one file: the quickest first build, but slow after an edit" ON)
option(MAZEBENCH_REQUIRE_PYTHON "Fail if the Python bindings cannot be built" OFF)
set(MAZEBENCH_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

# Also for a project that fetches this one: times from an unoptimised build are worthless.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(spdlog REQUIRED)

if(MAZEBENCH_DEVELOPER)
  include(cmake/developer.cmake)
endif()

add_compile_options(-Wall -Wextra)
if(MAZEBENCH_SANITIZE)
  add_compile_options(-fsanitize=${MAZEBENCH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MAZEBENCH_SANITIZE})
endif()

# Headers are included as mazebench/FOLDER/..., here as in an installed copy.
set(MAZEBENCH_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${MAZEBENCH_INCLUDE_DIR}/mazebench")
foreach(folder common grid generators algorithms bench)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${MAZEBENCH_INCLUDE_DIR}/mazebench/${folder}" SYMBOLIC)
endforeach()

function(mazebench_add_library name)
  add_library(mazebench_${name} STATIC ${ARGN})
  add_library(mazebench::${name} ALIAS mazebench_${name})
  set_target_properties(mazebench_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(mazebench_${name} PUBLIC cxx_std_20)
  target_include_directories(mazebench_${name} PUBLIC
    "$<BUILD_INTERFACE:${MAZEBENCH_INCLUDE_DIR}>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endfunction()

# Most of a file's compile time goes to the libraries' headers. This reads them once for the target.
# Further arguments name its own.
function(mazebench_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <filesystem> <fstream> <functional>
    <map> <mutex> <optional> <set> <span> <vector> <fmt/format.h> ${ARGN})
endfunction()

# Under MAZEBENCH_UNITY, each folder is one file, so that it also shares its templates.
function(mazebench_unite target)
  if(NOT MAZEBENCH_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    if(NOT folder)
      set(folder top)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# For a target with too few folders to repay both.
function(mazebench_share_headers target)
  mazebench_unite(${target})
  if(NOT MAZEBENCH_UNITY)
    mazebench_precompile(${target} ${ARGN})
  endif()
endfunction()

add_subdirectory(common)
add_subdirectory(grid)
add_subdirectory(generators)
add_subdirectory(algorithms)
add_subdirectory(bench)
include(cmake/gppc.cmake)

# The Python extension links these too. Without the option, that would cost the program some inlining.
foreach(library common grid generators algorithms trial)
  set_target_properties(mazebench_${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(mazebench_${library} PRIVATE -fno-semantic-interposition)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bindings)
  include(cmake/install.cmake)
endif()

if(MAZEBENCH_DEVELOPER)
  add_executable(mazebench-micro bench/micro_benchmarks.cpp)
  target_link_libraries(mazebench-micro PRIVATE
    mazebench_algorithms mazebench_generators benchmark::benchmark fmt::fmt)
  enable_testing()
  add_subdirectory(tests)
endif()
