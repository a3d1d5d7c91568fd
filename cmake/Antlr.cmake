# Finds ANTLR's tool and C++ runtime. The runtime's own CMake package is of no use: it names no include path, and links
# a library that Debian does not install.

# antlr4_find(VARIABLE WHAT command arguments...). With ANTLR4_ROOT, all three parts come from there, whatever the cache
# holds from an earlier attempt.
macro(antlr4_find variable what command)
  set(where "")
  if(ANTLR4_ROOT)
    unset(${variable} CACHE)
    set(where PATHS ${ANTLR4_ROOT} NO_DEFAULT_PATH)
  endif()
  cmake_language(CALL ${command} ${variable} ${ARGN} ${where})
  if(NOT EXISTS "${${variable}}")
    message(FATAL_ERROR "ANTLR's ${what} was not found (${${variable}}). Install ANTLR 4 (Debian: antlr4 and "
      "libantlr4-runtime-dev), and if need be name its prefix with -DANTLR4_ROOT=DIR, or this part with "
      "-D${variable}=PATH.")
  endif()
endmacro()

antlr4_find(ANTLR4_TOOL tool find_program NAMES antlr4 PATH_SUFFIXES bin)
antlr4_find(ANTLR4_INC "folder of C++ headers" find_path
  NAMES antlr4-runtime.h PATH_SUFFIXES antlr4-runtime include/antlr4-runtime)
antlr4_find(ANTLR4_LIB "C++ library" find_library NAMES libantlr4-runtime.a antlr4-runtime PATH_SUFFIXES lib lib64)

set(ANTLR4_COMMAND ${ANTLR4_TOOL})
if(ANTLR4_TOOL MATCHES "\\.jar$")
  find_package(Java REQUIRED COMPONENTS Runtime)
  set(ANTLR4_COMMAND ${Java_JAVA_EXECUTABLE} -jar ${ANTLR4_TOOL})
endif()

set(ANTLR4_FLAGS -Werror -Dlanguage=Cpp -no-listener -no-visitor -Xexact-output-dir)
# Older tools write u8"" literals into the lexer.
set(ANTLR4_GENERATED_CXX_FLAGS -fno-char8_t -w)

function(antlr4_explain_mismatch log)
  execute_process(COMMAND ${ANTLR4_COMMAND} OUTPUT_VARIABLE banner ERROR_QUIET)
  string(REGEX MATCH "[0-9]+\\.[0-9.]+" tool_version "${banner}")
  if(EXISTS ${ANTLR4_INC}/Version.h)
    file(STRINGS ${ANTLR4_INC}/Version.h numbers REGEX "^#define ANTLRCPP_VERSION_(MAJOR|MINOR|PATCH) [0-9]+")
    list(TRANSFORM numbers REPLACE ".* " "")
    list(JOIN numbers "." runtime_version)
  else()
    # Older runtimes have their version only as a string in the library.
    file(STRINGS ${ANTLR4_LIB} runtime_version REGEX "^4\\.[0-9]+(\\.[0-9]+)?$" LIMIT_COUNT 1)
  endif()
  foreach(version tool_version runtime_version)
    if(NOT ${version})
      set(${version} "of unknown version")
    endif()
  endforeach()
  message(FATAL_ERROR "ANTLR's tool and its C++ runtime do not match.\n"
    "  tool ${tool_version}: ${ANTLR4_TOOL}\n"
    "  runtime ${runtime_version}: ${ANTLR4_LIB}, with headers in ${ANTLR4_INC}\n"
    "Configure again with one of these:\n"
    "  -DANTLR4_TOOL=PATH  a tool of the runtime's version: a command, or ANTLR's complete .jar\n"
    "  -DANTLR4_ROOT=DIR   a prefix with both, such as conda-forge's antlr and antlr-cpp-runtime make\n"
    "What the compiler said is in ${log}")
endfunction()

# Code from one version of the tool compiles against only some versions of the runtime, and distributions do not always
# ship a matching pair. Say so here, rather than in pages of compiler errors.
function(antlr4_check_pair)
  set(pair "${ANTLR4_TOOL};${ANTLR4_INC};${ANTLR4_LIB}")
  if(ANTLR4_CHECKED_PAIR STREQUAL pair)
    return()
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/probe)
  file(REMOVE_RECURSE ${folder})
  file(WRITE ${folder}/Probe.g4 "grammar Probe;\nprobe: 'x' EOF;\n")
  execute_process(COMMAND ${ANTLR4_COMMAND} ${ANTLR4_FLAGS} -o ${folder} ${folder}/Probe.g4
    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(failed)
    message(FATAL_ERROR "ANTLR's tool ${ANTLR4_TOOL} does not run (${failed}); it needs Java. "
      "Name another with -DANTLR4_TOOL=PATH.\n${output}")
  endif()
  # Linking shows that the library belongs to the headers.
  file(WRITE ${folder}/probe.cpp "#include \"ProbeLexer.cpp\"\nint main() {}\n")
  try_compile(compiled ${folder}/build SOURCES ${folder}/probe.cpp NO_CACHE
    CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${ANTLR4_INC}
    COMPILE_DEFINITIONS ${ANTLR4_GENERATED_CXX_FLAGS}
    LINK_LIBRARIES ${ANTLR4_LIB} -pthread
    OUTPUT_VARIABLE output)
  if(NOT compiled)
    file(WRITE ${folder}/compiler.log "${output}")
    antlr4_explain_mismatch(${folder}/compiler.log)
  endif()
  set(ANTLR4_CHECKED_PAIR "${pair}" CACHE INTERNAL "")
endfunction()

antlr4_check_pair()
