# The libraries that a program built on mazebench links. The installed package finds them again from here.
find_package(Threads REQUIRED)
find_package(TBB 2021.5 REQUIRED)
find_package(benchmark 1.6 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(spdlog REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(tomlplusplus REQUIRED)

# hwloc has no CMake package.
if(NOT TARGET mazebench::hwloc)
  find_path(HWLOC_INCLUDE_DIR hwloc.h REQUIRED)
  find_library(HWLOC_LIBRARY hwloc REQUIRED)
  add_library(mazebench::hwloc UNKNOWN IMPORTED GLOBAL)
  set_target_properties(mazebench::hwloc PROPERTIES
    IMPORTED_LOCATION "${HWLOC_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${HWLOC_INCLUDE_DIR}")
endif()
