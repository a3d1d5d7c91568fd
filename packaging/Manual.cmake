# Each command writes its own man pages and completions, from the definitions that it parses its options with.

install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/parlance)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/parlance)

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "Man pages and completions are left out: the commands cannot run here")
  return()
endif()

file(GLOB examples ${PROJECT_SOURCE_DIR}/examples/*.ncptl)
foreach(command parlance ncptl ncptl-logextract ncptl-logmerge ncptl-logunmerge)
  set(page ${PROJECT_BINARY_DIR}/share/man/man1/${command}.1)
  add_custom_command(OUTPUT ${page}
    COMMAND ${command} --write-manual-for-build ${PROJECT_BINARY_DIR}
    DEPENDS ${command} ${examples}
    COMMENT "Writing the man pages and completions of ${command}"
    VERBATIM)
  list(APPEND pages ${page})
endforeach()
add_custom_target(manual ALL DEPENDS ${pages})

foreach(folder man bash-completion zsh fish)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder} DESTINATION share)
endforeach()
