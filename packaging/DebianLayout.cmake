# Run by CPack on the staged files: what Debian wants otherwise than a plain prefix.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
if(EXISTS ${share}/man)
  file(GLOB pages ${share}/man/man1/*.1)
  execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()

# The pkg-config files name libraries of one architecture, so they belong in its folder.
set(lib ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/lib)
if(CPACK_PARLANCE_ARCHITECTURE)
  file(GLOB modules RELATIVE ${lib} ${lib}/pkgconfig/*.pc)
  foreach(module ${modules})
    file(READ ${lib}/${module} text)
    string(REPLACE "{pcfiledir}/" "{pcfiledir}/../" text "${text}")
    file(WRITE ${lib}/${CPACK_PARLANCE_ARCHITECTURE}/${module} "${text}")
  endforeach()
  file(REMOVE_RECURSE ${lib}/pkgconfig)
endif()
