# The CMake package and the pkg-config files with which a user's own build compiles emitted source. They find the
# prefix from their own place, so that an installation can be moved.

include(CMakePackageConfigHelpers)

set(runtime_archives execute collectives log plan values)
separate_arguments(runtime_flag_list UNIX_COMMAND "${PARLANCE_RUNTIME_FLAGS}")
separate_arguments(runtime_library_list UNIX_COMMAND "${PARLANCE_RUNTIME_LIBRARIES}")
file(REAL_PATH ${MPI_CXX_COMPILER} mpi_compiler_file)

configure_file(ParlanceConfig.cmake.in ParlanceConfig.cmake @ONLY)
# The runtime's headers change freely, so no other release will do.
write_basic_package_version_file(ParlanceConfigVersion.cmake COMPATIBILITY ExactVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ParlanceConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ParlanceConfigVersion.cmake
  DESTINATION lib/cmake/Parlance)

function(parlance_pkg_config_file transport compiler)
  list(TRANSFORM runtime_archives PREPEND -lparlance_)
  list(JOIN runtime_archives " " archive_flags)
  configure_file(parlance.pc.in parlance-${transport}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/parlance-${transport}.pc DESTINATION lib/pkgconfig)
endfunction()

parlance_pkg_config_file(mpi ${MPI_CXX_COMPILER})
parlance_pkg_config_file(sockets ${PARLANCE_PROGRAM_COMPILER})
