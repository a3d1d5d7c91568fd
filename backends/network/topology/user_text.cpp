#include "backends/network/topology/user_text.h"

#include <fmt/format.h>

#include "compiler/source/spelling.h"
#include "compiler/source/utf8.h"

namespace parlance::network {

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::string printable(std::string_view text, std::size_t longest) {
  std::string result;
  while (!text.empty() && result.size() < longest) {
    const auto [code, bytes] = source::first_character(text);
    const bool is_plain = code && *code >= ' ' && (*code < 0x7F || *code >= 0xA0);
    for (const char byte : text.substr(0, bytes)) {
      result += is_plain ? std::string(1, byte) : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    text.remove_prefix(bytes);
  }
  return text.empty() ? result : result + "...";
}

std::string in_quotes(std::string_view text) { return "'" + printable(text, 80) + "'"; }

std::string suggestion(std::string_view word, std::span<const std::string_view> names, std::string_view plural) {
  if (const auto closest = source::closest(source::to_lower(word), names)) {
    return fmt::format("did you mean '{}'?", *closest);
  }
  return fmt::format("the {} are {}", plural, fmt::join(names, ", "));
}

}  // namespace parlance::network
