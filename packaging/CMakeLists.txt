include(Manual.cmake)
include(RuntimePackage.cmake)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME parlance)
set(CPACK_PACKAGE_FILE_NAME parlance-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_VENDOR "The Parlance project")
set(CPACK_PACKAGE_CONTACT "The Parlance project" CACHE STRING "The maintainer that packages name")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "language for network benchmarks")
set(CPACK_PACKAGE_DESCRIPTION [[
A Parlance program is pseudocode for all tasks at once. It runs on MPI or on
sockets, is predicted on a simulated machine, and is drawn as a space-time
diagram. The ncptl commands take the programs and logs of coNCePTuaL.]])
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "librsvg2-bin")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "graphviz, libboost-dev, make, openssh-client")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# `parlance run` compiles, links and launches with these.
set(CPACK_PARLANCE_TOOLCHAIN_FILES
  ${PARLANCE_PROGRAM_COMPILER} ${MPI_CXX_COMPILER} ${MPI_CXX_LIBRARIES} ${runtime_library_list})
set(CPACK_PARLANCE_ARCHITECTURE ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/DebianDependencies.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianLayout.cmake)
include(CPack)
