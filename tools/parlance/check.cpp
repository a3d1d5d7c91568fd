#include <fmt/core.h>

#include "backends/check/checker.h"
#include "backends/check/task_counts.h"
#include "backends/interpret/command/options.h"
#include "backends/interpret/schedule/folding.h"
#include "tools/parlance/commands.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/programs.h"

namespace parlance::cli {
namespace {

using interpret::list_of;

Json to_json(const plan::TaskSet& counts) {
  Json list = Json::array();
  for (const Int count : counts) {
    list.push_back(count);
  }
  return list;
}

Json to_json(const source::Diagnostic& diagnostic) {
  Json entry{{"severity", source::name_of(diagnostic.severity)},
             {"kind", diagnostic.kind},
             {"message", diagnostic.message},
             {"line", diagnostic.location.line},
             {"column", diagnostic.location.column}};
  if (diagnostic.fix) {
    entry["fix"] = *diagnostic.fix;
  }
  for (const source::Label& label : diagnostic.labels) {
    entry["notes"].push_back(
        {{"message", label.message}, {"line", label.location.line}, {"column", label.location.column}});
  }
  return entry;
}

void add_to(Json& document, const check::Report& report) {
  for (const check::Finding& finding : report.findings) {
    Json& entry = document["diagnostics"].emplace_back(to_json(finding.diagnostic));
    if (!finding.task_counts.empty()) {
      entry["tasks"] = finding.task_counts.lowest();
      entry["task_counts"] = to_json(finding.task_counts);
    }
  }
  document["checked"] = to_json(report.checked);
  document["skipped"] = Json::array();
  for (const check::Skip& skip : report.skips) {
    document["skipped"].push_back({{"assertion", skip.assertion}, {"task_counts", to_json(skip.task_counts)}});
  }
}

std::string summary_of(const check::Report& report) {
  std::string text;
  for (const check::Skip& skip : report.skips) {
    text += fmt::format("Skipped task counts {}: {}\n", list_of(skip.task_counts), skip.assertion);
  }
  if (!report.faulty.empty()) {
    text += fmt::format("Faults at task counts {}.\n", list_of(report.faulty));
  }
  if (!report.needs_buffering.empty()) {
    text += fmt::format("Relies on buffered sends at task counts {}.\n", list_of(report.needs_buffering));
  }
  plan::TaskSet sound;
  for (const Int count : report.checked) {
    if (!report.faulty.contains(count) && !report.needs_buffering.contains(count)) {
      sound.append(count);
    }
  }
  return sound.empty() ? text : text + fmt::format("No faults at task counts {}.\n", list_of(sound));
}

int check_into(const CheckOptions& options, const std::vector<Int>& task_counts, Json& document) {
  const tools::ProgramInput input = find_program(options.program);
  const ir::Compilation compilation = tools::compile_and_report(input, {.lenient = options.lenient}, nullptr);
  document["file"] = compilation.file.name();
  for (const source::Diagnostic& diagnostic : compilation.diagnostics) {
    document["diagnostics"].push_back(to_json(diagnostic));
  }
  if (!compilation.program) {
    return kFailure;
  }
  const interpret::Options given =
      read_options(&compilation, interpret::OptionChoices{input.base_name, task_counts.back(), 1}, options.arguments);
  if (given.help) {
    fmt::print(options.json ? stderr : stdout, "{}", *given.help);
    return kSuccess;
  }
  interpret::Session session(compilation, given.untrapped_signals);
  const check::Report report = check::check_program(compilation, task_counts, given.setup, session);
  for (const check::Finding& finding : report.findings) {
    tools::print_diagnostics({&finding.diagnostic, 1}, compilation.file);
  }
  add_to(document, report);
  if (!options.json) {
    support::write_standard_output(summary_of(report));
  }
  if (report.interruption) {
    document["error"] = *interpret::Session::abort_message(*report.interruption);
    return session.report(*report.interruption);
  }
  if (report.checked.empty()) {
    throw Error("nothing was checked: the program's assertions refuse every task count tried; name others with -n");
  }
  return !report.faulty.empty() ? kFailure : !report.needs_buffering.empty() ? kBadVerdict : kSuccess;
}

}  // namespace

int check_command(const CheckOptions& options) {
  const std::vector<Int> task_counts = as_usage_error([&] { return check::parse_task_counts(options.task_counts); });
  Json document{{"schema", "parlance.check/1"}, {"file", options.program}, {"diagnostics", Json::array()}};
  const int status = noting_errors(document, [&] { return check_into(options, task_counts, document); });
  if (options.json) {
    print_json(document);
  }
  return status;
}

}  // namespace parlance::cli
