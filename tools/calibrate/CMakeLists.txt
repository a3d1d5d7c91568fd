parlance_library(parlance_calibrate PUBLIC parlance_explain parlance_results PRIVATE fmt::fmt)

# The programs are compiled in, so that they always match the code that reads their tables.
foreach(name probe sweep)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS programs/${name}.ncptl)
  file(READ programs/${name}.ncptl text)
  file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "R\"ncptl(@text@)ncptl\"\n" @ONLY)
endforeach()
target_include_directories(parlance_calibrate PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
