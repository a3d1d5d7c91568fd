# parlance_fuzzer(NAME libraries...): fuzz_NAME from NAME.cpp, and a test that replays its corpus and findings.
# Without PARLANCE_FUZZERS nothing is built, but the linter still learns how each file compiles.
function(parlance_fuzzer name)
  set(target fuzz_${name})
  if(PARLANCE_FUZZERS)
    add_executable(${target} ${name}.cpp entry.cpp)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${target})
    file(GLOB inputs CONFIGURE_DEPENDS corpus/${name}/* findings/${name}/*)
    add_test(NAME ${target}
      COMMAND ${target} -timeout=120 -artifact_prefix=${CMAKE_CURRENT_BINARY_DIR}/ -runs=0 ${inputs})
    set_tests_properties(${target} PROPERTIES LABELS fuzz TIMEOUT 600)
  else()
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${name}.cpp entry.cpp)
  endif()
  parlance_configure(${target})
  target_link_libraries(${target} PRIVATE ${ARGN})
endfunction()

add_custom_target(fuzzers)
parlance_fuzzer(log parlance_results parlance_support)
parlance_fuzzer(machine parlance_network)
parlance_fuzzer(program parlance_language parlance_document parlance_format parlance_ast_text
  nlohmann_json::nlohmann_json)
parlance_fuzzer(sockets parlance_sockets)
parlance_fuzzer(studio parlance_studio)
# For the examples.
add_dependencies(fuzz_studio parlance_companions)
