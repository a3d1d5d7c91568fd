# A user's own build of an emitted program.
cmake_minimum_required(VERSION 3.16)
project(Consumer LANGUAGES CXX)

find_package(Parlance ${WANTED_VERSION} REQUIRED COMPONENTS ${BACKENDS})
foreach(backend ${BACKENDS})
  add_custom_command(OUTPUT ${backend}.cpp
    COMMAND Parlance::parlance build latency --backend ${backend} --emit source -o ${backend}.cpp VERBATIM)
  add_executable(on-${backend} ${backend}.cpp)
  target_link_libraries(on-${backend} PRIVATE Parlance::${backend})
endforeach()
