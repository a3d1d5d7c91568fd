parlance_library(parlance_cpp PUBLIC parlance_backend_api)

# Users' programs link with the runtime as it was built here, so they need what it needs.
set(runtime_flags -pthread)
if(PARLANCE_SANITIZERS)
  string(APPEND runtime_flags " -fsanitize=${PARLANCE_SANITIZERS}")
endif()
if(PARLANCE_HWLOC_LIBRARY AND PARLANCE_HWLOC_INCLUDE)
  set(runtime_libraries ${PARLANCE_HWLOC_LIBRARY})
  cmake_path(GET PARLANCE_HWLOC_LIBRARY PARENT_PATH hwloc_folder)
  if(NOT hwloc_folder MATCHES "^(/usr)?/lib")
    string(APPEND runtime_libraries " -Wl,-rpath,${hwloc_folder}")
  endif()
endif()
set(PARLANCE_RUNTIME_FLAGS ${runtime_flags} PARENT_SCOPE)
set(PARLANCE_RUNTIME_LIBRARIES ${runtime_libraries} PARENT_SCOPE)

set(PARLANCE_PROGRAM_COMPILER "" CACHE STRING "The compiler for programs, if not the one that builds Parlance")
if(NOT PARLANCE_PROGRAM_COMPILER)
  set(PARLANCE_PROGRAM_COMPILER ${CMAKE_CXX_COMPILER})
  set(PARLANCE_PROGRAM_COMPILER ${CMAKE_CXX_COMPILER} PARENT_SCOPE)
endif()
file(REAL_PATH ${MPI_CXX_COMPILER} mpi_compiler_file)
set_property(SOURCE toolchain.cpp PROPERTY COMPILE_DEFINITIONS
  PARLANCE_CXX_COMPILER="${PARLANCE_PROGRAM_COMPILER}"
  PARLANCE_MPI_COMPILER="${MPI_CXX_COMPILER}"
  PARLANCE_MPI_COMPILER_FILE="${mpi_compiler_file}"
  PARLANCE_RUNTIME_FLAGS="${runtime_flags}"
  PARLANCE_RUNTIME_LIBRARIES="${runtime_libraries}")
