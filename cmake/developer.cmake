# Shortens the wait after an edit, where these tools are installed.
find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
  # The base folder lets checkouts share the cache, and the sloppiness is what precompiled headers need.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
    CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE_PROGRAM}")
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess> "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# An edit to a library links a dozen programs again.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold MAZEBENCH_HAS_MOLD)
if(MAZEBENCH_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
