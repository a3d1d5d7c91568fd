file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(parlance-studio ${sources})
parlance_configure(parlance-studio)
target_link_libraries(parlance-studio PRIVATE parlance_studio parlance_tools_common PkgConfig::HTTPLIB)
add_dependencies(parlance-studio parlance_studio_page parlance_companions)
# The interface for a stream of one's own is not stable from version to version.
if(HTTPLIB_VERSION VERSION_LESS 0.15)
  set_source_files_properties(bounded_server.cpp PROPERTIES COMPILE_DEFINITIONS PARLANCE_HTTPLIB_TAKES_STREAMS)
endif()
set_source_files_properties(page.cpp PROPERTIES
  COMPILE_OPTIONS -Wa,-I${PARLANCE_PAGE_FOLDER}
  OBJECT_DEPENDS "${PARLANCE_PAGE_FILES}")

set_target_properties(parlance-studio PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
install(TARGETS parlance-studio RUNTIME DESTINATION libexec)
