#include "compiler/syntax/strings.h"

#include <fmt/core.h>

#include "compiler/source/utf8.h"

namespace parlance::syntax {
namespace {

constexpr std::string_view kEscapes = "\"\\ntr";
constexpr std::string_view kMeanings = "\"\\\n\t\r";

}  // namespace

std::string unescape(std::string_view token) {
  std::string value;
  for (std::size_t i = 1; i + 1 < token.size(); ++i) {
    if (token[i] != '\\') {
      value += token[i];
    } else if (const std::size_t known = kEscapes.find(token[++i]); known != std::string_view::npos) {
      value += kMeanings[known];
    }
  }
  return value;
}

void check_escapes(source::Span token, source::Reporter& reporter) {
  const std::string_view text = reporter.file().text();
  for (std::uint32_t i = token.begin + 1; i + 1 < token.end; ++i) {
    if (text[i] != '\\') {
      continue;
    }
    const char escaped = text[++i];
    if (escaped == '\n' || kEscapes.find(escaped) != std::string_view::npos) {
      continue;
    }
    const source::Span escape{i - 1, i + source::first_character(text.substr(i)).bytes};
    const bool is_ascii = static_cast<unsigned char>(escaped) < 0x80;
    reporter
        .report(is_ascii ? source::kUnknownEscape : source::kBadEscape, escape,
                fmt::format("{} is not an escape{}", reporter.quote(escape),
                            is_ascii ? ", so both characters are dropped" : ""))
        .fix(R"(write '\\' for a backslash; the other escapes are \", \n, \t and \r)");
  }
}

}  // namespace parlance::syntax
