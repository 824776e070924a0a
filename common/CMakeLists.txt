mazebench_add_library(common
  control_group.cpp
  files.cpp
  memory_budget.cpp
  pages.cpp
  scratch_folder.cpp
  text.cpp)
mazebench_share_headers(mazebench_common)
target_link_libraries(mazebench_common PRIVATE fmt::fmt)
