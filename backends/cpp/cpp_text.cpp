#include "backends/cpp/cpp_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace parlance::backends::cpp {
namespace {

bool is_printable(char c) { return c >= ' ' && c <= '~'; }

}  // namespace

std::string string_literal(std::string_view bytes) {
  std::string text = "\"";
  for (const char c : bytes) {
    // Two question marks could start a trigraph.
    if (c == '"' || c == '\\' || (c == '?' && text.back() == '?')) {
      text += {'\\', c};
    } else if (c == '\n') {
      text += "\\n";
    } else if (is_printable(c)) {
      text += c;
    } else {
      text += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
  }
  return text + '"';
}

std::string view_literal(std::string_view bytes) {
  return string_literal(bytes) + (bytes.find('\0') == std::string_view::npos ? "" : "sv");
}

std::string comment(std::string_view text) {
  std::string line = "// ";
  for (const char c : text) {
    line += is_printable(c) ? c : c == '\t' ? ' ' : '.';
  }
  line.resize(line.find_last_not_of(' ') + 1);
  // A backslash, or the trigraph for one, would join the next line to the comment.
  return line.ends_with('\\') || line.ends_with("?\?/") ? line + " ." : line;
}

std::string join(const Lines& items, std::string_view separator) { return fmt::to_string(fmt::join(items, separator)); }

void append(Lines& lines, Lines more) { std::ranges::move(more, std::back_inserter(lines)); }

std::string lay_out(const Lines& lines) {
  constexpr std::size_t kDeepestIndent = 32;
  std::string text;
  std::size_t depth = 0;
  for (const std::string& line : lines) {
    const bool counts = !line.starts_with("//") && !line.starts_with("namespace") && !line.starts_with("}  //") &&
                        line.find("},  // ") == std::string::npos;
    depth -= counts && line.starts_with('}') ? 1 : 0;
    text.append(line.empty() ? 0 : 2 * std::min(depth, kDeepestIndent), ' ').append(line) += '\n';
    depth += counts && line.ends_with('{') ? 1 : 0;
  }
  return text;
}

}  // namespace parlance::backends::cpp
