#include <fmt/core.h>

#include "backends/interpret/command/options.h"
#include "backends/interpret/command/session.h"
#include "backends/interpret/ticks.h"
#include "backends/stats/matrix_json.h"
#include "backends/stats/matrix_svg.h"
#include "backends/stats/matrix_text.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/programs.h"
#include "tools/parlance/task_count.h"

namespace parlance::cli {
namespace {

struct Findings {
  Json document;  ///< all but the matrix and its totals
  std::optional<stats::TrafficMatrix> matrix;
};

int count_traffic(const StatsOptions& options, Int tasks, Findings& findings) {
  const tools::ProgramInput input = find_program(options.program);
  const ir::Compilation compilation = tools::compile_and_report(input, {.lenient = options.lenient}, nullptr);
  if (!compilation.program) {
    findings.document["error"] = input.name + " has errors";
    return kFailure;
  }
  interpret::Options given =
      read_options(&compilation, interpret::OptionChoices{input.base_name, tasks, options.seed}, options.arguments);
  if (given.help) {
    findings.document["error"] = "only help was asked for";
    fmt::print(options.json ? stderr : stdout, "{}", *given.help);
    return kSuccess;
  }
  if (options.picture) {
    check_svg_output("-o", *options.picture, input);
  }
  findings.document["seed"] = given.setup.seed;
  interpret::Ticks ticks(tasks, given.hierarchy);
  stats::TrafficMatrix matrix(tasks);
  given.setup.listener = &matrix;
  interpret::Session session(compilation, given.untrapped_signals);

  const interpret::Outcome outcome = session.run(given.setup, ticks);
  if (const auto message = interpret::Session::abort_message(outcome)) {
    findings.document["error"] = *message;
  }
  if (stats::has_statistics(outcome)) {
    findings.matrix.emplace(std::move(matrix)).finish();
  }
  const int status = session.report(outcome);
  if (findings.matrix && options.picture) {
    support::write_file(*options.picture, stats::matrix_svg(*findings.matrix, input.name, status == kSuccess));
  }
  return status;
}

void print_document(const Findings& findings) {
  std::string opening = indented_text(findings.document);
  const std::string_view closing = "\n}";
  opening.resize(opening.size() - closing.size());
  support::write_standard_output(opening);
  if (findings.matrix) {
    stats::write_json_members(*findings.matrix, support::write_standard_output);
  }
  support::write_standard_output(fmt::format("{}\n", closing));
}

}  // namespace

int stats_command(const StatsOptions& options) {
  const Int tasks = simulated_task_count(options.tasks);
  Findings findings{.document = {{"schema", "parlance.stats/1"}, {"tasks", tasks}}};
  const int status = noting_errors(findings.document, [&] { return count_traffic(options, tasks, findings); });
  if (options.json) {
    print_document(findings);
  } else if (findings.matrix) {
    support::write_standard_output(
        (status == kSuccess ? "" : "The run ended in a fault. This is what had been sent by then.\n\n") +
        stats::matrix_text(*findings.matrix));
  }
  return status;
}

}  // namespace parlance::cli
