parlance_runtime_library(parlance_log PUBLIC parlance_values)

find_library(PARLANCE_HWLOC_LIBRARY hwloc DOC "hwloc, for the machine's layout in logs; optional")
find_path(PARLANCE_HWLOC_INCLUDE hwloc.h)
if(PARLANCE_HWLOC_LIBRARY AND PARLANCE_HWLOC_INCLUDE)
  target_compile_definitions(parlance_log PRIVATE PARLANCE_HAVE_HWLOC)
  target_include_directories(parlance_log SYSTEM PRIVATE ${PARLANCE_HWLOC_INCLUDE})
  target_link_libraries(parlance_log PRIVATE ${PARLANCE_HWLOC_LIBRARY})
endif()

# Every log says how the runtime was built.
string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
get_directory_property(options COMPILE_OPTIONS)
string(JOIN " " options ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${options})
string(REGEX REPLACE "([\\\"])" "\\\\\\1" options "${options}")
set_property(SOURCE system_facts.cpp PROPERTY COMPILE_DEFINITIONS
  "PARLANCE_LIBRARY_COMPILER=\"${CMAKE_CXX_COMPILER}\"" "PARLANCE_LIBRARY_OPTIONS=\"${options}\"")
