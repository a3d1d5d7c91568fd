# What keeps a build from nothing short.

# The standard library's headers are a quarter of g++'s time. The builds with clang, and the linter, go without them and
# so find a missing #include.
function(parlance_header_set name)
  cmake_parse_arguments(set "" "" "HEADERS;OPTIONS;LIBRARIES" ${ARGN})
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR PARLANCE_SANITIZERS)
    return()
  endif()
  set(target ${name}_headers)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  set(headers algorithm array cmath deque functional map memory optional set span string string_view unordered_map
    utility variant vector ${set_HEADERS})
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${target} PRIVATE ${headers})
  target_compile_options(${target} PRIVATE ${set_OPTIONS})
  target_link_libraries(${target} PRIVATE ${set_LIBRARIES})
endfunction()

function(parlance_use_header_set target name)
  if(TARGET ${name}_headers)
    target_precompile_headers(${target} REUSE_FROM ${name}_headers)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      # Only when <string> is precompiled, g++ 12 sees a long string overflow the buffer for short ones.
      target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
    endif()
  endif()
endfunction()

# Where a target's flags differ from its set's, g++ reads the headers themselves, which is no fault.
set(CMAKE_PCH_WARN_INVALID OFF)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Otherwise ccache passes over whatever uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

parlance_header_set(runtime OPTIONS -fPIC)
parlance_header_set(tools HEADERS chrono filesystem)

# For code that waits for people, files or other programs.
function(parlance_optimize_lightly)
  foreach(target ${ARGN})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()
