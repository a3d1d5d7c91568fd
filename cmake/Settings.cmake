set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 doubles the build time for nothing; the one file that gains from it asks for it.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# The build tree has the layout of an installation, so the commands find their files in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A fused multiply-add would make a program's results depend on the processor.
add_compile_options(-ffp-contract=off)
if(PARLANCE_SANITIZERS)
  add_compile_options(-fsanitize=${PARLANCE_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PARLANCE_SANITIZERS})
endif()
if(PARLANCE_SANITIZERS MATCHES "address" AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # As g++ does.
  add_compile_definitions(__SANITIZE_ADDRESS__=1)
endif()

option(PARLANCE_FUZZERS "Build the fuzzers of tests/fuzz, which need clang and PARLANCE_SANITIZERS" OFF)
if(PARLANCE_FUZZERS)
  if(NOT PARLANCE_SANITIZERS OR NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "PARLANCE_FUZZERS needs clang and PARLANCE_SANITIZERS; try: cmake --preset sanitizers")
  endif()
  # -fsanitize=fuzzer-no-link would also trace every comparison, and the unit tests share these libraries.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
  # The checks of indices and of empty optionals see what stays inside an allocation, which ASan does not.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  # Optimizing instrumented code takes longer than the tests gain, except in the runtime, which alone is built as PIC.
  add_compile_options($<$<NOT:$<BOOL:$<TARGET_PROPERTY:POSITION_INDEPENDENT_CODE>>>:-O0>)
endif()

# Designated initializers leave members at their defaults on purpose.
set(PARLANCE_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 sees overlapping copies in "literal" + std::string, and unset members in moved variants.
  list(APPEND PARLANCE_WARNINGS -Wno-restrict -Wno-maybe-uninitialized)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # clang 19 blames every caller of std::stable_sort for a deprecated call inside libstdc++ 12.
  list(APPEND PARLANCE_WARNINGS -Wno-deprecated-declarations)
endif()
if(PARLANCE_WERROR)
  list(APPEND PARLANCE_WARNINGS -Werror)
endif()
