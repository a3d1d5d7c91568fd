#include "support/text.h"

namespace parlance::support {

std::string markup_text(std::string_view text) {
  std::string markup;
  markup.reserve(text.size());
  for (const char byte : text) {
    switch (byte) {
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      case '&': markup += "&amp;"; break;
      default: markup += byte;
    }
  }
  return markup;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) {
    byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
  }
  return lower;
}

}  // namespace parlance::support
