# The Python extension. It never links the harness, so importing it replaces no allocator.
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 QUIET CONFIG)
endif()
if(NOT Python_FOUND OR NOT pybind11_FOUND OR TBB_VERSION VERSION_LESS 2021.6)
  set(level WARNING)
  if(MAZEBENCH_REQUIRE_PYTHON)
    set(level FATAL_ERROR)
  endif()
  message(${level} "The Python bindings need Python's headers, pybind11 and oneTBB 2021.6, and are not built")
  return()
endif()

Python_add_library(_mazebench MODULE WITH_SOABI cost_array.cpp forking.cpp module.cpp prepared_solver.cpp)
set_target_properties(_mazebench PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH_USE_LINK_PATH ON
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/python"
  UNITY_BUILD ${MAZEBENCH_UNITY})
target_link_libraries(_mazebench PRIVATE mazebench_trial fmt::fmt pybind11::headers)
target_link_options(_mazebench PRIVATE LINKER:--exclude-libs,ALL)

# Python finds an installed copy through a file that holds the way to it.
set(scripts_dir "${CMAKE_INSTALL_DATADIR}/mazebench/scripts")
install(TARGETS _mazebench DESTINATION "${scripts_dir}" COMPONENT extension)
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/mazebench.pth" "../../../${scripts_dir}\n")
install(CODE "
  set(site python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages)
  if(EXISTS /etc/debian_version AND CMAKE_INSTALL_PREFIX MATCHES \"/usr$\")
    set(site python3/dist-packages)
  elseif(EXISTS /etc/debian_version AND CMAKE_INSTALL_PREFIX STREQUAL /usr/local)
    string(REPLACE site- dist- site \${site})
  endif()
  file(INSTALL \"${CMAKE_CURRENT_BINARY_DIR}/mazebench.pth\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/lib/\${site}\")")
