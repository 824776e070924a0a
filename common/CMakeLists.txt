mazebench_add_library(common
  control_group.cpp
  files.cpp
  lines.cpp
  memory_budget.cpp
  pages.cpp
  scratch_folder.cpp
  text.cpp)
mazebench_share_headers(mazebench_common)
target_link_libraries(mazebench_common PRIVATE fmt::fmt)
# Its CMake target has another name in each major version.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
target_include_directories(mazebench_common SYSTEM PRIVATE "${UTFCPP_INCLUDE_DIR}")
