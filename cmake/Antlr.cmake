# Finds ANTLR's tool and C++ runtime. The runtime's own CMake package is of no use: it names no include path, and links
# a library that Debian does not install.

find_program(ANTLR4_TOOL antlr4 REQUIRED)
find_path(ANTLR4_INC antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR4_LIB NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)

set(ANTLR4_FLAGS -Werror -Dlanguage=Cpp -no-listener -no-visitor -Xexact-output-dir)
# Older tools write u8"" literals into the lexer.
set(ANTLR4_GENERATED_CXX_FLAGS -fno-char8_t -w)

# Code from one version of the tool compiles against only some versions of the runtime, and distributions do not always
# ship a matching pair. Say so here, rather than in pages of compiler errors.
function(antlr4_check_pair)
  if(ANTLR4_CHECKED_PAIR STREQUAL "${ANTLR4_TOOL};${ANTLR4_INC}")
    return()
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/probe)
  file(WRITE ${folder}/Probe.g4 "grammar Probe;\nprobe: 'x' EOF;\n")
  execute_process(COMMAND ${ANTLR4_TOOL} ${ANTLR4_FLAGS} -o ${folder} ${folder}/Probe.g4
    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT failed)
    file(WRITE ${folder}/probe.cpp "#include \"ProbeLexer.cpp\"\n")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    try_compile(compiled ${folder}/build SOURCES ${folder}/probe.cpp
      CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${ANTLR4_INC}
      COMPILE_DEFINITIONS ${ANTLR4_GENERATED_CXX_FLAGS}
      OUTPUT_VARIABLE output)
  endif()
  if(failed OR NOT compiled)
    execute_process(COMMAND ${ANTLR4_TOOL} OUTPUT_VARIABLE banner ERROR_QUIET)
    string(REGEX MATCH "[0-9]+\\.[0-9.]+" tool_version "${banner}")
    cmake_path(GET ANTLR4_LIB PARENT_PATH library_folder)
    file(GLOB shared_libraries ${library_folder}/libantlr4-runtime.so.*)
    string(REGEX MATCH "\\.so\\.([0-9.]+)" ignored "${shared_libraries}")
    message(FATAL_ERROR "${output}\n"
      "The ANTLR tool ${ANTLR4_TOOL} (version ${tool_version}) does not work with the C++ runtime in ${ANTLR4_INC} "
      "(version ${CMAKE_MATCH_1}). Name a tool of the runtime's version with -DANTLR4_TOOL=PATH.")
  endif()
  set(ANTLR4_CHECKED_PAIR "${ANTLR4_TOOL};${ANTLR4_INC}" CACHE INTERNAL "")
endfunction()

antlr4_check_pair()
