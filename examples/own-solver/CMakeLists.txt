cmake_minimum_required(VERSION 3.22...3.31)
project(tremaux LANGUAGES CXX)

set(MAZEBENCH_GIT_URL "" CACHE STRING "Fetch mazebench from here, instead of using an installed copy")
if(MAZEBENCH_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(mazebench GIT_REPOSITORY "${MAZEBENCH_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(mazebench)
else()
  find_package(mazebench 1 REQUIRED)
endif()

add_executable(tremaux tremaux.cpp)
target_link_libraries(tremaux PRIVATE mazebench::harness)
