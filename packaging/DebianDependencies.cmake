# Run by CPack. dpkg-shlibdeps sees what the commands link with, but not the compiler and the MPI that they call.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

# The name c++, and the compiler that MPI's wraps.
set(packages g++)
foreach(file ${CPACK_PARLANCE_TOOLCHAIN_FILES})
  # An alternative belongs to no package, so follow links up to the first file that does.
  while(TRUE)
    execute_process(COMMAND dpkg-query --search ${file} RESULT_VARIABLE failed OUTPUT_VARIABLE owner ERROR_QUIET)
    if(NOT failed)
      break()
    elseif(NOT IS_SYMLINK ${file})
      message(FATAL_ERROR "Programs are built with ${file}, which is in no Debian package, so a .deb cannot depend on "
        "it. Build with Debian's compiler and MPI, or make only the archive: cpack -G TGZ")
    endif()
    cmake_path(GET file PARENT_PATH folder)
    file(READ_SYMLINK ${file} file)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${folder} NORMALIZE)
  endwhile()
  string(REGEX MATCH "^[^:,]+" package "${owner}")
  list(APPEND packages ${package})
endforeach()
list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
