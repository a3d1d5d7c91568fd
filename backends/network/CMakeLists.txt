parlance_library(parlance_network PUBLIC parlance_interpret parlance_collectives
  PRIVATE Boost::headers nlohmann_json::nlohmann_json)

# The presets are machine files, compiled in so that the library needs no installation to find them.
file(GLOB preset_files CONFIGURE_DEPENDS machine/presets/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
set(preset_literals "")
foreach(file ${preset_files})
  file(READ ${file} text)
  string(APPEND preset_literals "R\"json(${text})json\",\n")
endforeach()
file(CONFIGURE OUTPUT generated/preset_files.inc CONTENT "@preset_literals@" @ONLY)
target_include_directories(parlance_network PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
