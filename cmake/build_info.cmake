# Run at every build, so that the manifest names the commit that was really built.
# configure_file leaves an unchanged file alone.
execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
  WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT COMMIT OR NOT EXISTS "${SOURCE}/.git")
  set(COMMIT unknown)
endif()
configure_file("${OUTPUT}.in" "${OUTPUT}" @ONLY)
