#include "tools/compare/compare.h"

#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "tools/parlance/json_output.h"
#include "tools/parlance/subcommand.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

struct CompareOptions {
  std::string before;
  std::string after;
  std::optional<double> fail_above;
  std::vector<std::string> lower_is_better;
  std::vector<std::string> higher_is_better;
  std::vector<std::string> keys;
  std::vector<std::string> only;
  bool all = false;
  bool json = false;
};

compare::Settings settings_of(const CompareOptions& options) {
  if (const double limit = options.fail_above.value_or(0); !std::isfinite(limit) || limit < 0) {
    throw UsageError("--fail-above needs a percentage of 0 or more");
  }
  const auto set_of = [](const std::vector<std::string>& headings) {
    return std::set(headings.begin(), headings.end());
  };
  const compare::Settings settings{set_of(options.lower_is_better), set_of(options.higher_is_better),
                                   set_of(options.keys), set_of(options.only), options.fail_above};
  std::set<std::string> seen;
  for (const auto* headings : {&settings.lower_is_better, &settings.higher_is_better, &settings.keys}) {
    for (const std::string& heading : *headings) {
      if (!seen.insert(heading).second) {
        throw UsageError("\"" + heading + "\" can have only one of --lower-is-better, --higher-is-better and --key");
      }
    }
  }
  return settings;
}

/// Runs of different programs in one folder are no repeats of each other.
std::vector<results::Run> read_side(const std::string& path) {
  std::vector<results::Run> runs =
      results::read_runs(path, [](const std::string& text) { fmt::print(stderr, "parlance: warning: {}\n", text); });
  for (const results::Run& run : runs) {
    if (run.logs.front().source != runs.front().logs.front().source) {
      throw Error(path + " holds runs of different programs; name the logs of one, or a folder of its repeats");
    }
  }
  for (const results::Run& run : runs) {
    auto differences = results::system_differences(runs.front(), run);
    std::erase_if(differences,
                  [](const results::Difference& each) { return results::varies_between_repeats(each.key); });
    if (!differences.empty()) {
      fmt::print(stderr, "parlance: warning: the runs in {} are taken as repeats, but differ:\n{}",
                 results::printable(path), results::differences_text(differences));
      break;
    }
  }
  return runs;
}

int carry_out(const CompareOptions& options, const compare::Settings& settings, Json& document) {
  const std::vector<results::Run> before = read_side(options.before);
  const std::vector<results::Run> after = read_side(options.after);
  compare::Comparison comparison = as_usage_error([&] { return compare::compare(before, after, settings); });
  if (const std::set<std::string> unknown = comparison.undirected_headings(); options.fail_above && !unknown.empty()) {
    throw UsageError(
        results::printable(fmt::format("--fail-above must know which way is better for \"{}\"; give each "
                                       "--lower-is-better, --higher-is-better or --key, "
                                       "or choose others with --only",
                                       fmt::join(unknown, "\", \""))));
  }
  const bool has_rows = comparison.count_rows() > 0;
  if (!has_rows && !comparison.fails()) {
    comparison.fail_above.reset();  // a gate that has judged nothing has not passed
  }
  if (options.json) {
    document = compare::comparison_document(comparison);
  } else {
    support::write_standard_output(compare::comparison_text(comparison, options.all));
  }
  if (comparison.fails()) {
    return kBadVerdict;
  }
  if (!has_rows) {
    throw Error("there is nothing to compare: no row of a column is in both");
  }
  return kSuccess;
}

}  // namespace

Runner declare_compare(Subcommand& command) {
  const auto options = std::make_shared<CompareOptions>();
  command.positional("BEFORE", options->before, "A log, a merged log, or the folder of a run or of its repeats");
  command.positional("AFTER", options->after, "The same");
  command.option("--fail-above", options->fail_above, "PERCENT", "End with status 3 if a row is worse by more");
  command.option("--lower-is-better", options->lower_is_better, "HEADING",
                 "Where the heading does not tell; repeatable");
  command.option("--higher-is-better", options->higher_is_better, "HEADING", "Likewise");
  command.option("--key", options->keys, "HEADING", "Line rows up by this column too; repeatable");
  command.option("--only", options->only, "HEADING",
                 "Compare only this, or with 'HEADING (median)' one column; repeatable");
  command.flag("--all", options->all, "Show every row of every processor");
  command.flag("--json", options->json, "Print one JSON document");
  return [options] {
    const compare::Settings settings = settings_of(*options);
    Json document{{"schema", "parlance.comparison/1"}};
    const int status = noting_errors(document, [&] { return carry_out(*options, settings, document); });
    if (options->json) {
      print_json(document);
    }
    return status;
  };
}

}  // namespace parlance::cli
