#include "backends/stats/stats_backend.h"

#include <fmt/core.h>

#include <array>
#include <ctime>
#include <set>

#include "backends/interpret/command/options.h"
#include "backends/interpret/command/session.h"
#include "backends/interpret/ticks.h"
#include "backends/stats/formats.h"
#include "runtime/log/lines.h"
#include "runtime/log/value_styles.h"
#include "support/files.h"

namespace parlance::stats {
namespace {

using values::OptionKind;

/// The rows of `own_options`.
enum Own : std::uint8_t { kFormat, kExpandLists, kExclude };

std::vector<values::Option> own_options() {
  return {{"--format", "-F", "Output format: text, excelcsv or sep:STRING", OptionKind::kText, 0, "text"},
          {.long_name = "--expand-lists",
           .short_name = "-E",
           .help = "Write every number of a list instead of ranges (0=no; 1=yes)",
           .minimum = 0,
           .maximum = 1},
          {"--exclude", "-X", "Name of a category or key to leave out", OptionKind::kRepeatableText}};
}

interpret::OptionChoices choices_for(const std::string& name) { return {.name = name, .extra = own_options()}; }

std::string text_of(const Tally& tally, const interpret::Options& options, const Format& format,
                    const backends::Request& request, interpret::Session& session) {
  const Execution execution{options.setup.seed, log::without_controls(log::command_line_text(request.command_line)),
                            log::date_text(std::time(nullptr))};
  std::vector<Category> categories =
      categories_of(tally, execution, options.extra[kExpandLists].integer != 0 ? Lists::kExpanded : Lists::kWithRanges);
  const std::vector<std::string>& excluded = options.extra[kExclude].texts;
  for (const std::string& name : std::set(excluded.begin(), excluded.end())) {
    if (!exclude(categories, name)) {
      session.warn(fmt::format("there is no category or key \"{}\" to exclude", name));
    }
  }
  Formatted formatted = format_categories(categories, format);
  if (formatted.is_ambiguous) {
    session.warn(fmt::format("the separator \"{}\" also occurs inside a field", format.separator));
  }
  return std::move(formatted.text);
}

class StatsBackend final : public backends::Backend {
 public:
  [[nodiscard]] std::string help(const ir::Compilation* compilation) const override {
    return interpret::help_for(compilation, choices_for);
  }

  [[nodiscard]] std::vector<source::Diagnostic> objections(const ir::Compilation& compilation) const override {
    return interpret::refuse_taken_options(compilation, own_options(), "stats");
  }

  [[nodiscard]] int produce(const ir::Compilation& compilation, const backends::Request& request) const override {
    interpret::Options options = read_options(&compilation, choices_for(request.base_name), request.arguments);
    if (options.help) {
      support::write_standard_output(*options.help);
      return 0;
    }
    const Format format = parse_format(options.extra[kFormat].text);
    if (request.output) {
      protect_source(request, *request.output);
      support::check_writable(*request.output);
    }
    interpret::Ticks ticks(options.setup.tasks, options.hierarchy);
    Tally tally(options.setup.tasks);
    options.setup.listener = &tally;
    interpret::Session session(compilation, options.untrapped_signals);

    const interpret::Outcome outcome = session.run(options.setup, ticks);
    const int status = session.report(outcome);
    if (!has_statistics(outcome)) {
      return status;
    }
    tally.finish();
    const std::string text = text_of(tally, options, format, request, session);
    if (request.output) {
      support::write_file(*request.output, text);
    } else {
      support::write_standard_output(text);
    }
    return status;
  }
};

}  // namespace

std::unique_ptr<backends::Backend> make_backend() { return std::make_unique<StatsBackend>(); }

}  // namespace parlance::stats
