#include "compiler/source/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/source/utf8.h"

namespace parlance::source {
namespace {

constexpr std::uint32_t kLongestWholeLine = 160;
constexpr std::uint32_t kBytesAroundCaret = 60;

constexpr std::string_view kBold = "1";
constexpr std::string_view kRed = "1;31";
constexpr std::string_view kGreen = "1;32";
constexpr std::string_view kMagenta = "1;35";
constexpr std::string_view kCyan = "1;36";

/// Controls, and the characters that are invisible or reorder what follows them.
bool is_unprintable(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x200B && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069) || code == 0xFEFF;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (!code) {
      shown += fmt::format("<{:02X}>", static_cast<unsigned char>(text.front()));
    } else if (*code == '\t') {
      shown += "    ";
    } else if (is_unprintable(*code)) {
      shown += fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(*code));
    } else {
      shown += text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  return shown;
}

/// The cells that printable text takes: East Asian characters and emoji two, combining accents none.
std::size_t width(std::string_view text) {
  std::size_t cells = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    const char32_t code = character.code.value_or('?');
    const bool wide = (code >= 0x2E80 && code <= 0xD7A3) || (code >= 0xFF01 && code <= 0xFF60) || code >= 0x1F300;
    cells += wide ? 2 : code >= 0x300 && code <= 0x36F ? 0 : 1;
    text.remove_prefix(character.bytes);
  }
  return cells;
}

class Renderer {
 public:
  Renderer(const SourceFile& file, bool colour) : file_(file), colour_(colour) {}

  [[nodiscard]] std::string paint(std::string_view style, std::string_view text) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

  [[nodiscard]] std::string entry(const Location& at, std::string_view style, std::string_view title,
                                  std::string_view message, bool shows_line = true) const {
    return fmt::format(
        "{} {} {}\n{}", paint(kBold, fmt::format("{}:{}:{}:", printable(file_.name()), at.line, at.column)),
        paint(style, fmt::format("{}:", title)), paint(kBold, printable(message)), shows_line ? excerpt(at) : "");
  }

 private:
  [[nodiscard]] std::string excerpt(const Location& at) const {
    const Span line = file_.line(at.line);
    if (line.begin == line.end) {
      return {};
    }
    const std::uint32_t caret = std::clamp(at.span.begin, line.begin, line.end);
    Span shown = line;
    if (line.end - line.begin > kLongestWholeLine) {
      shown = {character_start(caret - std::min(caret - line.begin, kBytesAroundCaret), line),
               character_start(std::min(line.end, caret + kBytesAroundCaret), line)};
    }
    const std::uint32_t end = std::max(caret, std::min(at.span.end, shown.end));
    const std::string before = (shown.begin > line.begin ? "..." : "") + printable(file_.text({shown.begin, caret}));
    const std::string marked = printable(file_.text({caret, end}));
    const std::string after =
        printable(file_.text({end, std::max(end, shown.end)})) + (shown.end < line.end ? "..." : "");
    const std::string underline = "^" + std::string(std::max<std::size_t>(width(marked), 1) - 1, '~');
    return fmt::format("{:5} | {}{}{}\n      | {}{}\n", at.line, before, marked, after, std::string(width(before), ' '),
                       paint(kGreen, underline));
  }

  [[nodiscard]] std::uint32_t character_start(std::uint32_t offset, Span line) const {
    for (int back = 0; back < 3 && offset > line.begin && !starts_character(file_.text()[offset]); ++back) {
      --offset;
    }
    return offset;
  }

  const SourceFile& file_;
  bool colour_;
};

}  // namespace

std::string_view name_of(Severity severity) { return severity == Severity::kError ? "error" : "warning"; }

Diagnostic diagnostic_at(const SourceFile& file, const Site& site, Severity severity, std::string kind,
                         std::string message, std::optional<std::string> fix) {
  const Span line = file.line(site.line);
  Span word{line.begin, line.begin};
  for (std::uint32_t column = 0; word.begin < line.end; ++word.begin) {
    if (starts_character(file.text()[word.begin]) && ++column >= site.column) {
      break;
    }
  }
  word.end =
      static_cast<std::uint32_t>(std::min<std::size_t>(file.text().find_first_of(" \t\n", word.begin), line.end));
  return {.severity = severity,
          .kind = std::move(kind),
          .message = std::move(message),
          .location = {.span = word, .line = site.line, .column = site.column},
          .fix = std::move(fix)};
}

std::string render(const Diagnostic& diagnostic, const SourceFile& file, bool colour) {
  const Renderer renderer(file, colour);
  std::string text = renderer.entry(diagnostic.location, diagnostic.severity == Severity::kError ? kRed : kMagenta,
                                    name_of(diagnostic.severity), diagnostic.message);
  if (diagnostic.fix) {
    text += fmt::format("      = {} {}\n", renderer.paint(kGreen, "fix:"), printable(*diagnostic.fix));
  }
  Span shown = diagnostic.location.span;
  for (const Label& label : diagnostic.labels) {
    text += renderer.entry(label.location, kCyan, "note", label.message, label.location.span != shown);
    shown = label.location.span;
  }
  return text;
}

}  // namespace parlance::source
