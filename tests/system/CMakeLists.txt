# Linked into programs under test, ahead of MPI.
parlance_library(parlance_mpi_spy PRIVATE MPI::MPI_CXX)
set_target_properties(parlance_mpi_spy PROPERTIES POSITION_INDEPENDENT_CODE ON)

file(GLOB topics CONFIGURE_DEPENDS *_test.py)
if(PARLANCE_STUDIO_LACKS)
  list(FILTER topics EXCLUDE REGEX "/studio_[a-z]+_test.py$")
endif()
foreach(file ${topics})
  cmake_path(GET file STEM topic)
  string(REGEX REPLACE "(.*)_test" "system_\\1" name ${topic})
  # Debian's own Python is the one that has jsonschema.
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B ${file} --verbose)
  set_tests_properties(${name} PROPERTIES
    LABELS system
    TIMEOUT 900
    ENVIRONMENT "BUILD_UNDER_TEST=${PROJECT_BINARY_DIR}")
endforeach()

# Each test in this file needs a lot of memory, and CTest must show when there was not enough.
set_tests_properties(system_large_messages PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

# These skip what needs the privilege to make namespaces, IPv6 or a second core.
set_tests_properties(system_limits system_namespaces system_slow_link system_transport_contract system_sockets_launch
  PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

# This skips what needs TeX, Chromium or rsvg-convert.
set_tests_properties(system_diagram_formats system_manual PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

# This skips everything without Chromium.
set_tests_properties(system_report_page PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

# This skips what needs Vim.
set_tests_properties(system_editors PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
