# Each source folder is one target, made of the .cpp files in it.

function(parlance_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${PARLANCE_WARNINGS})
endfunction()

function(parlance_folder_library name header_set)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  parlance_configure(${name})
  parlance_use_header_set(${name} ${header_set})
  if(ARGN)
    target_link_libraries(${name} ${ARGN})
  endif()
endfunction()

# parlance_library(NAME [PUBLIC libraries...] [PRIVATE libraries...])
function(parlance_library name)
  parlance_folder_library(${name} tools ${ARGN})
endfunction()

# A library that users' programs link with, and so is installed.
function(parlance_runtime_library name)
  parlance_folder_library(${name} runtime ${ARGN})
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/parlance)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  install(TARGETS ${name} ARCHIVE DESTINATION lib/parlance)
endfunction()

# parlance_command(NAME libraries...)
function(parlance_command name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  parlance_configure(${name})
  parlance_use_header_set(${name} tools)
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(${name} parlance_companions)
  install(TARGETS ${name} RUNTIME DESTINATION bin)
endfunction()

# parlance_unit_tests(NAME libraries...): one GoogleTest program from this folder's files.
function(parlance_unit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  parlance_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  # Optimizing assertions would take longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  parlance_use_header_set(${name} unit_test)
  target_compile_definitions(${name} PRIVATE PARLANCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 300)
  if(PARLANCE_SANITIZERS)
    set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
  endif()
endfunction()
