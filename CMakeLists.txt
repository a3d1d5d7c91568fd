cmake_minimum_required(VERSION 3.25)

file(STRINGS runtime/values/version.h version_line REGEX "kVersion")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(Parlance VERSION ${version} LANGUAGES C CXX)

option(PARLANCE_TESTS "Build the tests and benchmarks" ON)
option(PARLANCE_WERROR "Treat compiler warnings as errors" OFF)
set(PARLANCE_SANITIZERS "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

# What is installed must find libraries that came from a module or from Spack.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(cmake/Settings.cmake)
include(cmake/BuildTime.cmake)
include(cmake/Folders.cmake)

find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
include(cmake/Studio.cmake)

# In the order of docs/architecture.md: a folder depends only on those before it.
foreach(folder
    runtime/values runtime/plan runtime/collectives runtime/log runtime/execute
    runtime/transport/single runtime/transport/mpi runtime/transport/sockets
    grammar compiler/source compiler/syntax compiler/analysis compiler/ir compiler/format
    support tools/manual backends/api backends/cpp backends/interpret backends/network backends/explain backends/diagram
    backends/check backends/stats backends/syntax_tree backends/trace backends/registry
    tools/document tools/sketch tools/language tools/lsp editors
    tools/results tools/compare tools/report tools/reproduce tools/calibrate tools/common tools/parlance tools/ncptl tools/logtools
    gui tools/studio)
  add_subdirectory(${folder})
endforeach()
parlance_optimize_lightly(parlance parlance_calibrate parlance_compare parlance_lsp parlance_manual parlance_report
  parlance_reproduce parlance_sketch parlance_studio)

include(cmake/SharedFiles.cmake)
add_subdirectory(packaging)

if(PARLANCE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
