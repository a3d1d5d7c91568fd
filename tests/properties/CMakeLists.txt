# What the property tests in unit/interpret/ and system/properties_test.py are made with.
add_subdirectory(generator)

add_executable(generate generate.cpp)
target_link_libraries(generate PRIVATE parlance_generator)

add_executable(evaluated_plans evaluated_plans.cpp)
target_link_libraries(evaluated_plans PRIVATE parlance_interpret)

# Linked into programs under test, ahead of the MPI transport.
add_library(emitted_plans STATIC emitted_plans.cpp)

foreach(target generate evaluated_plans emitted_plans)
  parlance_configure(${target})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
