find_package(GTest REQUIRED)

file(GLOB suites CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/system/CMakeLists.txt)
  add_subdirectory(system)
endif()

foreach(backend c_mpi)
  add_test(NAME conformance_${backend}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run --ncptl $<TARGET_FILE:ncptl> --backend ${backend})
  set_tests_properties(conformance_${backend} PROPERTIES LABELS conformance PROCESSORS 2 TIMEOUT 1200)
endforeach()
