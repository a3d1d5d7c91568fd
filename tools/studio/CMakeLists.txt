# All but server/, which alone needs cpp-httplib and the page.
file(GLOB sources CONFIGURE_DEPENDS *.cpp files/*.cpp pool/*.cpp worker/*.cpp)
add_library(parlance_studio STATIC ${sources})
parlance_configure(parlance_studio)
parlance_use_header_set(parlance_studio tools)
target_link_libraries(parlance_studio
  PUBLIC parlance_support nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE parlance_check parlance_cpp parlance_diagram parlance_document parlance_format parlance_language
    parlance_report parlance_sketch)

if(NOT PARLANCE_STUDIO_LACKS)
  add_subdirectory(server)
endif()
