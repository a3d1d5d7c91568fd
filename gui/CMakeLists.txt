# Bundles the page for tools/studio/server. cmake/Studio.cmake has fetched its packages.

if(PARLANCE_STUDIO_LACKS)
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
set(settings build.js package.json package-lock.json tsconfig.json)
list(TRANSFORM settings PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

add_custom_command(OUTPUT ${PARLANCE_PAGE_FILES}
  COMMAND ${CMAKE_COMMAND} -E rm -rf src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src src
  COMMAND ${CMAKE_COMMAND} -E copy ${settings} .
  COMMAND ${PARLANCE_NPM} run --silent --no-update-notifier build -- ${PARLANCE_PAGE_FOLDER}
  WORKING_DIRECTORY ${PARLANCE_PAGE_WORK}
  DEPENDS ${sources} ${settings}
  COMMENT "Bundling the studio's page"
  VERBATIM)
add_custom_target(parlance_studio_page DEPENDS ${PARLANCE_PAGE_FILES})
