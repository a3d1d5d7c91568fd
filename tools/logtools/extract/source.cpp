#include <cctype>

#include "runtime/log/lines.h"
#include "tools/logtools/extract/extracts.h"

namespace parlance::logtools {
namespace {

/// The length of the longest start of the line that fits and ends at a space or after a hyphen within a word. A word
/// that is too long stays whole.
std::size_t break_in(std::string_view line, std::size_t width) {
  std::size_t best = 0;
  for (std::size_t at = line.find_first_not_of(" \t") + 1; at < line.size() && (at <= width || best == 0); ++at) {
    const bool follows_hyphen =
        at >= 2 && line[at - 1] == '-' && std::isalnum(static_cast<unsigned char>(line[at - 2])) != 0;
    if (follows_hyphen || (line[at] == ' ' && line[at - 1] != ' ')) {
      best = at;
    }
  }
  return line.size() <= width || best == 0 ? line.size() : best;
}

std::vector<std::string_view> wrapped(std::span<const std::string_view> lines, std::size_t width) {
  std::vector<std::string_view> pieces;
  for (std::string_view line : lines) {
    while (!log::trim(line).empty()) {
      pieces.push_back(line.substr(0, break_in(line, width)));
      line = log::trim(line.substr(pieces.back().size()));
    }
  }
  return pieces;
}

std::vector<std::string_view> lines_of(std::string_view source) {
  const std::string_view core = log::trim(source);
  if (core.empty()) {
    return {};
  }
  const auto first = static_cast<std::size_t>(core.data() - source.data());
  source = source.substr(0, source.find('\n', first + core.size()));
  return log::split(source.substr(source.rfind('\n', first) + 1), "\n");
}

}  // namespace

OneLogsText source_extract(Settings& settings, const results::Warn& warn) {
  static_cast<void>(settings.format({"text"}));
  settings.refuse({"kwbegin", "kwend", "strbegin", "strend", "combegin", "comend"});
  const std::size_t indent = settings.number("indent", 2).value_or(0);
  const std::optional<std::size_t> wrap = settings.number("wrap", 72);
  const std::string begin = settings.text("linebegin").value_or("") + std::string(indent, ' ');
  const std::string end = settings.text("lineend").value_or("") + "\n";
  return [=](const results::LogText& log, const results::Sections& /*sections*/) {
    // Unlike its section, this has the lines that Parlance could not show as they are.
    results::Faults reported_already;
    const std::string source = results::salvage_log(log, reported_already).source;
    std::vector<std::string_view> lines = lines_of(source);
    if (lines.empty()) {
      warn(std::string(log.file) + " has no source, or only part of it");
    }
    if (wrap) {
      lines = wrapped(lines, *wrap + 1 - std::min(*wrap, indent));
    }
    std::string text;
    for (const std::string_view line : lines) {
      text.append(begin).append(line).append(end);
    }
    return text;
  };
}

}  // namespace parlance::logtools
