include(${PROJECT_SOURCE_DIR}/cmake/Antlr.cmake)

set(include_root ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(out ${include_root}/grammar)
set(lexer ${CMAKE_CURRENT_SOURCE_DIR}/ParlanceLexer.g4)
set(parser ${CMAKE_CURRENT_SOURCE_DIR}/ParlanceParser.g4)

add_custom_command(
  OUTPUT ${out}/ParlanceLexer.cpp ${out}/ParlanceLexer.h ${out}/ParlanceParser.cpp ${out}/ParlanceParser.h
         ${out}/token_types.h
  COMMAND ${ANTLR4_COMMAND} ${ANTLR4_FLAGS} -package parlance::grammar -o ${out} -lib ${out} ${lexer} ${parser}
  COMMAND ${CMAKE_COMMAND} -DGRAMMAR=${lexer} -DTOKENS=${out}/ParlanceLexer.tokens -DOUTPUT=${out}/token_types.h
          -P ${CMAKE_CURRENT_SOURCE_DIR}/token_types.cmake
  DEPENDS ${lexer} ${parser} token_types.cmake
  COMMENT "Generating the lexer and the parser"
  VERBATIM)

add_library(parlance_grammar STATIC ${out}/ParlanceLexer.cpp ${out}/ParlanceParser.cpp)
target_include_directories(parlance_grammar SYSTEM PUBLIC ${include_root} ${ANTLR4_INC})
target_compile_options(parlance_grammar PRIVATE ${ANTLR4_GENERATED_CXX_FLAGS})
target_link_libraries(parlance_grammar PUBLIC ${ANTLR4_LIB} Threads::Threads)

# grammar/token_types.h alone, for code that must not see ANTLR.
add_library(parlance_token_types INTERFACE)
target_include_directories(parlance_token_types SYSTEM INTERFACE ${include_root})
add_dependencies(parlance_token_types parlance_grammar)
