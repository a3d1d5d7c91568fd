#include <fmt/core.h>

#include <algorithm>

#include "backends/explain/explanation.h"
#include "backends/explain/text_layout.h"
#include "backends/explain/units.h"

namespace parlance::explain {
namespace {

std::string lines_text(const BusyLink& link) {
  constexpr std::size_t kMostLines = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(link.lines.size(), kMostLines); ++i) {
    const auto& [line, load] = link.lines[i];
    text += fmt::format("{}{}", i > 0 ? ", " : "", line);
    if (link.lines.size() > 1 && link.load.busy > 0) {
      text += fmt::format(" ({})", percent_text(load.busy / link.load.busy));
    }
  }
  return link.lines.size() > kMostLines ? fmt::format("{} and {} more", text, link.lines.size() - kMostLines) : text;
}

std::string links_text(const Explanation& explanation) {
  if (explanation.links.empty()) {
    return "No message crossed a link.\n";
  }
  std::vector<Row> rows{{"Link", "Busy", "Bytes", "Messages", "Source lines"}};
  for (const BusyLink& link : explanation.links) {
    rows.push_back({link.name, percent_text(explanation.share_of(link.load.busy)),
                    fmt::format("{:.0f}", link.load.bytes), std::to_string(link.load.messages), lines_text(link)});
  }
  const bool is_overloaded = explanation.share_of(explanation.links[0].load.busy) > 1.0005;
  return fmt::format("Busiest links, of {} in use (each direction is one):\n{}{}", explanation.links_used,
                     in_columns(rows, "<>>><"),
                     is_overloaded ? "Above 100%, the model let a link carry more than it can.\n" : "");
}

std::string contention_text(const Explanation& explanation) {
  const auto& [loggp_time, note] = explanation.contention;
  if (!loggp_time) {
    return paragraph("Time lost to contention: not known. " + note);
  }
  const Time lost = explanation.time - *loggp_time;
  return paragraph(fmt::format("Time lost to contention: {} us, {} of the run. Under loggp it takes {} us.",
                               microseconds_text(lost), percent_text(explanation.share_of(static_cast<double>(lost))),
                               microseconds_text(*loggp_time))) +
         (note.empty() ? "" : paragraph(note));
}

/// The start of a line, with nothing in it that a terminal would act on.
std::string excerpt(const source::SourceFile& file, std::uint32_t line) {
  constexpr std::size_t kMostCharacters = 48;
  std::string_view rest = file.text(file.line(line));
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t")));
  return printable(rest, kMostCharacters);
}

std::string path_text(const Explanation& explanation, const source::SourceFile& file) {
  constexpr std::size_t kMostLines = 12;
  const std::vector<PathLine>& path = explanation.path;
  if (path.empty()) {
    return "The critical path takes no time.\n";
  }
  std::vector<Row> rows{{"Line", "Share", "Total", "Working", "Overhead", "Travelling", "Queueing"}};
  for (const PathLine& part : std::span(path).first(std::min(path.size(), kMostLines))) {
    rows.push_back({std::to_string(part.line), percent_text(explanation.share_of(static_cast<double>(part.total()))),
                    microseconds_text(part.total()), microseconds_text(part.working), microseconds_text(part.overhead),
                    microseconds_text(part.travelling), microseconds_text(part.queueing), excerpt(file, part.line)});
  }
  return "Critical path, in microseconds:\n" + in_columns(rows, ">>.....<") +
         (path.size() > kMostLines ? fmt::format("  {} more lines; --json gives them all.\n", path.size() - kMostLines)
                                   : "");
}

}  // namespace

std::string explanation_text(const Explanation& explanation, const source::SourceFile& file) {
  return fmt::format("{}\n{}\n{}", links_text(explanation), contention_text(explanation), path_text(explanation, file));
}

}  // namespace parlance::explain
