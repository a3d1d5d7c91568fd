find_package(GTest REQUIRED)
parlance_header_set(unit_test HEADERS filesystem random gmock/gmock.h OPTIONS -O0 LIBRARIES GTest::gmock)

file(GLOB suites CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
add_custom_target(unit_tests)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  if(targets)
    add_dependencies(unit_tests ${targets})
  endif()
endforeach()

add_subdirectory(fuzz)
add_subdirectory(properties)
add_subdirectory(system)

foreach(backend c_mpi c_udgram interpret)
  add_test(NAME conformance_${backend}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run --ncptl $<TARGET_FILE:ncptl> --backend ${backend}
            --transport unix --transport shm)
  set_tests_properties(conformance_${backend} PROPERTIES LABELS conformance PROCESSORS 2 TIMEOUT 1200)
endforeach()

# The page's tests drive Chromium with Playwright, which Node.js looks for beside them.
if(NOT PARLANCE_STUDIO_LACKS)
  set(gui ${PROJECT_SOURCE_DIR}/gui)
  add_test(NAME browser_packages COMMAND node ${gui}/install.js)
  set_tests_properties(browser_packages PROPERTIES LABELS browser TIMEOUT 600 FIXTURES_SETUP packages)
  file(GLOB topics CONFIGURE_DEPENDS ${gui}/tests/*.test.js)
  foreach(file ${topics})
    cmake_path(GET file STEM topic)
    add_test(NAME browser_${topic} COMMAND node ${file} WORKING_DIRECTORY ${gui})
    set_tests_properties(browser_${topic} PROPERTIES LABELS browser PROCESSORS 2 TIMEOUT 900
      FIXTURES_REQUIRED packages ENVIRONMENT "BUILD_UNDER_TEST=${PROJECT_BINARY_DIR}")
  endforeach()
endif()
