#include "backends/diagram/formats/latex_vis/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "backends/diagram/formats/latex_vis/width_formula.h"
#include "runtime/log/lines.h"
#include "runtime/values/error.h"

namespace parlance::diagram {
namespace {

using values::Option;
using values::OptionKind;

/// The rows of `latex_vis_options`.
enum Own : std::uint8_t { kAnnotate, kSourceLines, kEveryEvent, kZeroLatency, kBinaryTasks, kStagger, kArrowWidth };

Option yes_or_no(const std::string& long_name, const std::string& short_name, const std::string& help) {
  return {
      .long_name = long_name, .short_name = short_name, .help = help + " (0=no; 1=yes)", .minimum = 0, .maximum = 1};
}

std::size_t event_named(std::string_view word) {
  std::string wanted(word);
  std::ranges::transform(wanted, wanted.begin(), [](unsigned char letter) { return std::toupper(letter); });
  std::string names;
  for (std::size_t kind = 0; kind < interpret::kEventKinds; ++kind) {
    const std::string_view name = name_of(static_cast<interpret::EventKind>(kind));
    if (name == wanted) {
      return kind;
    }
    names.append(" ").append(name);
  }
  throw Error(fmt::format("bad --annotate: \"{}\" is not 0, 1, 2 or one of the event types{}", word, names));
}

EventKinds annotated_events(const std::string& text) {
  if (text == "0" || text == "1" || text == "2") {
    return text == "1" ? communication_events() : text == "2" ? all_events() : EventKinds();
  }
  EventKinds kinds;
  for (const std::string_view word : log::split(text, ", ")) {
    if (!word.empty()) {
      kinds.set(event_named(word));
    }
  }
  return kinds;
}

/// `log10(m)` is the usual formula, and must not fail on the usual empty message.
std::function<double(Int)> arrow_width(const std::string& text, interpret::Session& session) {
  return [formula = WidthFormula(text), &session, has_warned = std::make_shared<bool>()](Int size) {
    constexpr double kThinnest = 0.1;
    constexpr double kThickest = 50;
    const double wanted = formula(size);
    const double width = std::isnan(wanted) ? kThinnest : std::clamp(wanted, kThinnest, kThickest);
    if (width != wanted && !std::exchange(*has_warned, true)) {
      session.warn(fmt::format("--arrow-width is {} for m = {}; widths are kept between {} and {} points",
                               std::isnan(wanted) ? "undefined" : fmt::format("{:g}", wanted), size, kThinnest,
                               kThickest));
    }
    return width;
  };
}

}  // namespace

std::vector<Option> latex_vis_options() {
  return {{"--annotate", "-A", "Events to annotate (0=none; 1=communication; 2=all; or a list such as SYNC,MCAST)",
           OptionKind::kText, 0, "0"},
          yes_or_no("--source-lines", "-L", "Add source lines to annotations"),
          yes_or_no("--every-event", "-E", "Let local events take a tick too"),
          yes_or_no("--zero-latency", "-Z", "Take one tick off every latency"),
          yes_or_no("--binary-tasks", "-B", "Number the tasks in binary"),
          {.long_name = "--stagger",
           .short_name = "-G",
           .help = "Points between arrows that would coincide",
           .default_integer = 2,
           .minimum = 0,
           .maximum = 100},
          {"--arrow-width", "-R", "Width of an arrow in points, as a formula in the message size m", OptionKind::kText,
           0, "1"}};
}

LatexVisSettings read_latex_vis_settings(const interpret::Options& options, interpret::Session& session) {
  const std::vector<values::OptionValue>& given = options.extra;
  const auto is_on = [&](Own row) { return given[row].integer != 0; };
  LatexVisSettings settings{.diagram = {.annotated = annotated_events(given[kAnnotate].text),
                                        .annotates_lines = is_on(kSourceLines),
                                        .shows_every_event = is_on(kEveryEvent),
                                        .binary_tasks = is_on(kBinaryTasks),
                                        .stagger = static_cast<double>(given[kStagger].integer),
                                        .arrow_width = arrow_width(given[kArrowWidth].text, session)},
                            .rows = {.every_event = is_on(kEveryEvent), .zero_latency = is_on(kZeroLatency)},
                            .entries = options.standard_entries};
  settings.diagram.arrows_end_at_receipt = true;
  const std::vector<Option> table = latex_vis_options();
  for (std::size_t row = 0; row < table.size(); ++row) {
    const bool is_text = table[row].kind == OptionKind::kText;
    settings.entries.push_back({table[row].help, is_text ? given[row].text : std::to_string(given[row].integer)});
  }
  return settings;
}

}  // namespace parlance::diagram
