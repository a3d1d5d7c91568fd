# parlance_embed_page(TARGET FOLDER NAMESPACE): puts the folder's page.js and page.css into page_parts.h, with the hash
# by which the page's security policy admits the script.

function(parlance_embed_page target folder namespace)
  set(inputs ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/page.js ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/page.css)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  file(READ ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/page.js script)
  file(READ ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/page.css style)

  # CMake gives a hash in hexadecimal and the policy wants base 64: three digits make two.
  string(SHA256 hexadecimal "${script}")
  set(alphabet "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
  set(hash "")
  foreach(start RANGE 0 63 3)
    string(SUBSTRING "${hexadecimal}00" ${start} 3 digits)
    foreach(shift 6 0)
      math(EXPR index "(0x${digits} >> ${shift}) & 63")
      string(SUBSTRING "${alphabet}" ${index} 1 letter)
      string(APPEND hash "${letter}")
    endforeach()
  endforeach()
  string(SUBSTRING "${hash}" 0 43 hash)

  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/generated/page_parts.h @ONLY CONTENT [[
#pragma once

#include <string_view>

namespace @namespace@ {
inline constexpr std::string_view kPageScript = R"part(@script@)part";
inline constexpr std::string_view kPageScriptHash = "sha256-@hash@=";
inline constexpr std::string_view kPageStyle = R"part(@style@)part";
}  // namespace @namespace@
]])
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
