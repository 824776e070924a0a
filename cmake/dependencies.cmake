# The libraries that a program built on mazebench links. The installed package finds them again from here.
find_package(Threads REQUIRED)
find_package(TBB 2021.5 REQUIRED)
find_package(benchmark 1.6 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(PNG REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_package(simdjson REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(yaml-cpp 0.7 REQUIRED)

# Its target changed its name in version 0.8.
if(NOT TARGET mazebench::yaml)
  add_library(mazebench::yaml INTERFACE IMPORTED GLOBAL)
  target_link_libraries(mazebench::yaml INTERFACE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
endif()

# hwloc has no CMake package.
if(NOT TARGET mazebench::hwloc)
  find_path(HWLOC_INCLUDE_DIR hwloc.h REQUIRED)
  find_library(HWLOC_LIBRARY hwloc REQUIRED)
  add_library(mazebench::hwloc UNKNOWN IMPORTED GLOBAL)
  set_target_properties(mazebench::hwloc PROPERTIES
    IMPORTED_LOCATION "${HWLOC_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${HWLOC_INCLUDE_DIR}")
endif()
