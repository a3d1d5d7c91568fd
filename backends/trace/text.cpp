#include "backends/trace/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/source/utf8.h"

namespace parlance::trace {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }

/// Stops between two characters, once it has `most` bytes.
std::string as_utf8(std::string_view text, std::size_t most = std::string::npos) {
  std::string valid;
  while (!text.empty() && valid.size() < most) {
    const auto [code, bytes] = source::first_character(text);
    valid += code ? text.substr(0, bytes) : "\uFFFD";
    text.remove_prefix(bytes);
  }
  return text.empty() ? valid : valid + "...";
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : as_utf8(text)) {
    if (is_control(c)) {
      json += fmt::format("\\u{:04x}", int{c});
    } else {
      json.append(c == '"' || c == '\\' ? "\\" : "") += c;
    }
  }
  return json + '"';
}

std::string on_one_line(std::string_view text) {
  std::string line = as_utf8(text);
  std::ranges::replace_if(line, is_control, ' ');
  return line;
}

std::string source_line(const Subject& subject, SiteId site) {
  constexpr std::size_t kMostBytes = 160;
  const source::SourceFile& file = subject.compilation.file;
  std::string_view line = file.text(file.line(subject.site(site).line));
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return as_utf8(line, kMostBytes);
}

std::string_view plain_name(EventKind kind, Reducing form) {
  constexpr std::array<std::string_view, interpret::kEventKinds> kNames{"compute aggregates",
                                                                        "execute",
                                                                        "compute",
                                                                        "log",
                                                                        "multicast",
                                                                        "statement",
                                                                        "output",
                                                                        "assign",
                                                                        "receive",
                                                                        "reduce",
                                                                        "reset counters",
                                                                        "restore counters",
                                                                        "send",
                                                                        "sleep",
                                                                        "store counters",
                                                                        "synchronize",
                                                                        "touch",
                                                                        "await",
                                                                        "exchange",
                                                                        "expect",
                                                                        "gather",
                                                                        "scatter"};
  if (form != Reducing::kWhole) {
    return form == Reducing::kScan            ? "scan"
           : form == Reducing::kExclusiveScan ? "exclusive scan"
                                              : "reduce and scatter";
  }
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace parlance::trace
