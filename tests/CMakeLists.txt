find_package(GTest REQUIRED)

file(GLOB suites CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(properties)
add_subdirectory(system)

foreach(backend c_mpi c_udgram interpret)
  add_test(NAME conformance_${backend}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run --ncptl $<TARGET_FILE:ncptl> --backend ${backend})
  set_tests_properties(conformance_${backend} PROPERTIES LABELS conformance PROCESSORS 2 TIMEOUT 1200)
endforeach()
