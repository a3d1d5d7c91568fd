# Finds what the studio needs. PARLANCE_STUDIO_LACKS says what is missing, and is empty if the studio can be built.

set(PARLANCE_STUDIO AUTO CACHE STRING "Build the studio: ON, OFF, or AUTO if npm and cpp-httplib allow")
set_property(CACHE PARLANCE_STUDIO PROPERTY STRINGS AUTO ON OFF)

# The page is bundled from a copy of gui/, so that nothing is written among the sources.
set(PARLANCE_PAGE_WORK ${PROJECT_BINARY_DIR}/gui/source)
set(PARLANCE_PAGE_FOLDER ${PROJECT_BINARY_DIR}/gui/page)
set(PARLANCE_PAGE_FILES index.html studio.js studio.css)
list(TRANSFORM PARLANCE_PAGE_FILES PREPEND ${PARLANCE_PAGE_FOLDER}/)

# This is done while configuring, since only then can a failure leave the rest of the build alone.
function(parlance_fetch_page_packages succeeded)
  set(manifests ${PROJECT_SOURCE_DIR}/gui/package.json ${PROJECT_SOURCE_DIR}/gui/package-lock.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifests})
  file(COPY ${manifests} DESTINATION ${PARLANCE_PAGE_WORK})
  file(SHA256 ${PROJECT_SOURCE_DIR}/gui/package-lock.json hash)
  set(stamp ${PARLANCE_PAGE_WORK}/node_modules/.fetched-${hash})
  set(${succeeded} TRUE PARENT_SCOPE)
  if(EXISTS ${stamp})
    return()
  endif()
  message(STATUS "Fetching the packages of the studio's page")
  execute_process(
    COMMAND ${PARLANCE_NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier
      --fetch-retries=1 --fetch-retry-mintimeout=1000 --fetch-timeout=30000
    WORKING_DIRECTORY ${PARLANCE_PAGE_WORK} TIMEOUT 300
    RESULT_VARIABLE status OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
  if(status EQUAL 0 AND EXISTS ${PARLANCE_PAGE_WORK}/node_modules/esbuild/package.json)
    file(TOUCH ${stamp})
  else()
    message(STATUS "npm ci failed (${status}):\n${printed}")
    set(${succeeded} FALSE PARENT_SCOPE)
  endif()
endfunction()

set(lacks "")
if(PARLANCE_STUDIO)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
  endif()
  if(NOT TARGET PkgConfig::HTTPLIB)
    list(APPEND lacks "cpp-httplib was not found (Debian: libcpp-httplib-dev and pkg-config)")
  endif()
  find_program(PARLANCE_NPM npm DOC "npm, for the studio's page")
  if(NOT EXISTS "${PARLANCE_NPM}")
    list(APPEND lacks "npm was not found (Debian: nodejs and npm)")
  elseif(NOT lacks)
    parlance_fetch_page_packages(fetched)
    if(NOT fetched)
      list(APPEND lacks "npm could not fetch the packages in gui/package-lock.json")
    endif()
  endif()
else()
  list(APPEND lacks "PARLANCE_STUDIO was OFF")
endif()
list(JOIN lacks ", and " PARLANCE_STUDIO_LACKS)

if(lacks AND PARLANCE_STUDIO AND NOT PARLANCE_STUDIO STREQUAL "AUTO")
  message(FATAL_ERROR "The studio cannot be built: ${PARLANCE_STUDIO_LACKS}")
elseif(lacks)
  message(STATUS "The studio is left out: ${PARLANCE_STUDIO_LACKS}")
endif()
