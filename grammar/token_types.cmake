# cmake -DGRAMMAR=ParlanceLexer.g4 -DTOKENS=ParlanceLexer.tokens -DOUTPUT=token_types.h -P token_types.cmake
#
# Writes the lexer's token types and spellings as a header that needs nothing of ANTLR's.

# CLOSE_BRACE becomes kCloseBrace.
function(enumerator name result)
  string(REPLACE "_" ";" words ${name})
  set(text k)
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 first)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOLOWER "${rest}" rest)
    string(APPEND text ${first}${rest})
  endforeach()
  set(${result} ${text} PARENT_SCOPE)
endfunction()

file(READ ${GRAMMAR} grammar)
file(STRINGS ${TOKENS} definitions REGEX "^[A-Z0-9_]+=[0-9]+$")
foreach(definition IN LISTS definitions)
  string(REGEX MATCH "^(.*)=(.*)$" ignored ${definition})
  set(name ${CMAKE_MATCH_1})
  set(number ${CMAKE_MATCH_2})
  enumerator(${name} type)
  string(APPEND types "  ${type} = ${number},\n")
  if(grammar MATCHES "\n${name}: '([^']+)'( \\| '([^']+)')?;")
    string(APPEND spellings "    {\"${CMAKE_MATCH_1}\", TokenType::${type}},\n")
    if(CMAKE_MATCH_2)
      string(APPEND spellings "    {\"${CMAKE_MATCH_3}\", TokenType::${type}},\n")
    endif()
  endif()
endforeach()

file(WRITE ${OUTPUT} "// Generated from ParlanceLexer.g4.
#pragma once

#include <cstdint>
#include <string_view>

namespace parlance::syntax {

enum class TokenType : std::uint8_t {
  kEnd = 0,
${types}};

struct Spelling {
  std::string_view text;
  TokenType type;
};

/// Every keyword and symbol. Of two synonyms, the usual one comes first.
inline constexpr Spelling kSpellings[] = {
${spellings}};

}  // namespace parlance::syntax
")
