# The grammars are committed, so that an editor can use a checkout as it is. tests/system/editors_test.py holds them to
# the lexer, and the target update-editors writes them again.
add_executable(generate-highlighting generator/main.cpp generator/rules.cpp)
parlance_configure(generate-highlighting)
set_target_properties(generate-highlighting PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(generate-highlighting PRIVATE parlance_language parlance_support)

add_custom_target(update-editors COMMAND generate-highlighting ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)

install(DIRECTORY textmate vim DESTINATION share/parlance/editors)
