find_package(GTest REQUIRED)
include(GoogleTest)

add_compile_definitions("MAZEBENCH_TESTS_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")

if(MAZEBENCH_SANITIZE MATCHES thread)
  target_include_directories(mazebench_algorithms BEFORE PRIVATE race)
  # ThreadSanitizer does not see loads and stores of wide vectors.
  target_compile_definitions(mazebench_algorithms PRIVATE HWY_COMPILE_ONLY_EMU128)
endif()
add_executable(mazebench-race-test EXCLUDE_FROM_ALL race/race_test.cpp)
target_link_libraries(mazebench-race-test PRIVATE
  mazebench_algorithms mazebench_generators GTest::gmock GTest::gtest_main)

add_library(mazebench_fuzzed_parsers STATIC fuzz/parsers.cpp)
target_link_libraries(mazebench_fuzzed_parsers PUBLIC mazebench_harness fmt::fmt nlohmann_json::nlohmann_json)

add_library(mazebench_fuzzer OBJECT EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(mazebench_fuzzer PUBLIC mazebench_fuzzed_parsers)
foreach(parser text drawing array costs image scenario sweep results protocol)
  add_executable(mazebench-fuzz-${parser} EXCLUDE_FROM_ALL)
  target_link_libraries(mazebench-fuzz-${parser} PRIVATE mazebench_fuzzer)
  target_link_options(mazebench-fuzz-${parser} PRIVATE -fsanitize=fuzzer)
endforeach()

add_executable(mazebench-tests
  algorithms/behaviour_test.cpp
  algorithms/conformance_test.cpp
  algorithms/contraction_test.cpp
  algorithms/costs_test.cpp
  algorithms/frontier_test.cpp
  algorithms/indexed_test.cpp
  algorithms/parallel_test.cpp
  algorithms/probe_test.cpp
  algorithms/rivals_test.cpp
  algorithms/textbook_test.cpp
  bench/plan_test.cpp
  bench/surroundings_test.cpp
  bench/verifier_test.cpp
  fuzz/mutation_test.cpp
  generators/generators_test.cpp
  grid/arrays_test.cpp
  grid/drawings_test.cpp
  grid/formats_test.cpp)
mazebench_share_headers(mazebench-tests <gmock/gmock.h>)
# The linker keeps the first copy of an inline function, and the harness's may be unoptimised.
target_link_libraries(mazebench-tests PRIVATE
  mazebench_algorithms mazebench_trial mazebench_fuzzed_parsers hwy::hwy GTest::gmock GTest::gtest_main)
# These time nothing, and optimising them fully takes longer than running them.
foreach(target mazebench-tests mazebench_fuzzed_parsers)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
# Likewise under a sanitizer, where these get little to do.
if(MAZEBENCH_SANITIZE MATCHES thread)
  target_compile_options(mazebench_grid PRIVATE -O0)
elseif(MAZEBENCH_SANITIZE)
  target_compile_options(mazebench_harness PRIVATE -O0)
endif()
# Only the readers are fuzzed. Elsewhere, tracing each comparison for the fuzzers would only slow the tests.
if(MAZEBENCH_SANITIZE MATCHES fuzzer)
  foreach(target mazebench_algorithms mazebench_generators mazebench_trial mazebench-tests)
    target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
endif()
gtest_discover_tests(mazebench-tests DISCOVERY_MODE PRE_TEST)

add_executable(mazebench-faulty bench/faulty_main.cpp)
target_link_libraries(mazebench-faulty PRIVATE mazebench_harness)

find_package(OpenMP COMPONENTS CXX)
if(OpenMP_CXX_FOUND)
  add_executable(mazebench-unfair bench/unfair_main.cpp)
  target_link_libraries(mazebench-unfair PRIVATE mazebench_harness OpenMP::OpenMP_CXX)
endif()
add_executable(mazebench-threaded bench/threaded_main.cpp)
target_link_libraries(mazebench-threaded PRIVATE mazebench_harness)
add_executable(mazebench-debug ../examples/own-solver/tremaux.cpp)
target_link_libraries(mazebench-debug PRIVATE mazebench_harness)
target_compile_options(mazebench-debug PRIVATE -O0)

add_subdirectory(examples)
add_executable(mazebench-example ../examples/own-solver/tremaux.cpp)
target_link_libraries(mazebench-example PRIVATE mazebench_harness)
foreach(solver landmarks levels stripes xdp)
  add_executable(mazebench-${solver} ../examples/own-solver/${solver}.cpp)
  target_link_libraries(mazebench-${solver} PRIVATE mazebench_harness)
endforeach()
add_executable(mazebench-library-example ../examples/plain_library.cpp)
target_link_libraries(mazebench-library-example PRIVATE mazebench_algorithms mazebench_generators)
