add_executable(by_hand baselines/by_hand.cpp)
target_link_libraries(by_hand PRIVATE MPI::MPI_CXX)

# The benchmarks compile this one with SimGrid. Here it only meets the warnings and the linter.
add_executable(torus_patterns baselines/torus_patterns.cpp)
target_link_libraries(torus_patterns PRIVATE MPI::MPI_CXX)

add_executable(sockets_by_hand baselines/sockets_by_hand.cpp)
add_executable(shm_by_hand baselines/shm_by_hand.cpp)

add_library(silent_mpi MODULE baselines/silent_mpi.cpp)
target_link_libraries(silent_mpi PRIVATE MPI::MPI_CXX)

add_executable(payload_speed baselines/payload_speed.cpp)
target_link_libraries(payload_speed PRIVATE parlance_execute)

foreach(target by_hand torus_patterns sockets_by_hand shm_by_hand silent_mpi payload_speed)
  parlance_configure(${target})
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
