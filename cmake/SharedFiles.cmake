# What the commands read at run time goes to share/parlance, in the build tree as in an installation: the examples, and
# the runtime's sources, from which programs, bundles and transports for other MPIs are compiled.

file(GLOB_RECURSE shared_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  runtime/*.h runtime/*.cpp examples/*.ncptl gui-schemas/*.json)
set(shared_folder ${PROJECT_BINARY_DIR}/share/parlance)

file(GLOB_RECURSE stale_files RELATIVE ${shared_folder} ${shared_folder}/*)
list(REMOVE_ITEM stale_files ${shared_files})
foreach(file ${stale_files})
  file(REMOVE ${shared_folder}/${file})
endforeach()

foreach(file ${shared_files})
  add_custom_command(OUTPUT ${shared_folder}/${file}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/${file} ${shared_folder}/${file}
    DEPENDS ${PROJECT_SOURCE_DIR}/${file}
    COMMENT "Copying ${file}"
    VERBATIM)
  list(APPEND shared_copies ${shared_folder}/${file})
endforeach()

# Everything that a command needs beside itself.
add_custom_target(parlance_companions DEPENDS ${shared_copies})
add_dependencies(parlance_companions parlance_mpi parlance_single parlance_sockets)
install(DIRECTORY ${shared_folder} DESTINATION share)
