# What `cmake --install` and the Debian package hold. Every header listed here is public for good.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/mazebench")
set(data_dir "${CMAKE_INSTALL_DATADIR}/mazebench")

# Libraries outside the system's folders, as in a conda environment, must be found after installing too.
set_target_properties(mazebench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
# pip takes only the components `program` and `extension`.
install(TARGETS mazebench COMPONENT program)
install(TARGETS mazebench_common mazebench_grid mazebench_generators mazebench_algorithms mazebench_trial
  mazebench_harness EXPORT libraries)
install(EXPORT libraries NAMESPACE mazebench:: DESTINATION "${package_dir}" FILE mazebench-targets.cmake)

foreach(header
    algorithms/buffer.hpp
    algorithms/probe.hpp
    algorithms/solver.hpp
    bench/catalog.hpp
    bench/command_line.hpp
    bench/program_build.hpp
    common/input_error.hpp
    generators/generator.hpp
    grid/cell_costs.hpp
    grid/grid.hpp
    grid/maze_file.hpp
    grid/parameters.hpp
    grid/point.hpp
    grid/problem.hpp
    grid/random.hpp)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/mazebench/${folder}")
endforeach()

configure_package_config_file(cmake/mazebench-config.cmake.in mazebench-config.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS data_dir)
write_basic_package_version_file(mazebench-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    "${PROJECT_BINARY_DIR}/mazebench-config.cmake" "${PROJECT_BINARY_DIR}/mazebench-config-version.cmake"
    cmake/dependencies.cmake cmake/gppc.cmake
  DESTINATION "${package_dir}")
install(DIRECTORY cmake/gppc DESTINATION "${package_dir}")

# The data folder mirrors the checkout, so one lookup serves both.
install(DIRECTORY bench/sweeps DESTINATION "${data_dir}/bench" COMPONENT program)
install(FILES environment.yml DESTINATION "${data_dir}" COMPONENT program)
install(DIRECTORY scripts/mazebench DESTINATION "${data_dir}/scripts" PATTERN __pycache__ EXCLUDE)
install(PROGRAMS scripts/python.sh DESTINATION "${data_dir}/scripts" COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE CITATION.cff TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mazebench authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "python3, python3-pandas, python3-scipy, python3-matplotlib, python3-jinja2, python3-cloudpickle")
# For building a solver of one's own against the package.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, make, g++, libtbb-dev, libbenchmark-dev, libfmt-dev, \
libhwy-dev, libhwloc-dev, libpng-dev, libgif-dev, libjpeg-dev, libtomlplusplus-dev, libyaml-cpp-dev, \
libpugixml-dev, libsimdjson-dev")
include(CPack)
