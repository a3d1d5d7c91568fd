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

}  // namespace parlance::support
