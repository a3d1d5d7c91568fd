#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "backends/explain/text_layout.h"
#include "tools/calibrate/calibration.h"
#include "tools/calibrate/measure.h"
#include "tools/parlance/calibrate_logs.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/launcher.h"
#include "tools/parlance/running.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {
namespace {

namespace fs = std::filesystem;

struct CalibrateOptions {
  RunOptions run;
  std::optional<std::string> output;
  std::optional<std::string> name;
  std::optional<std::string> buffers;
  std::optional<std::string> kept_logs;
  calibrate::Effort effort;
  bool json = false;
};

void check(const CalibrateOptions& options) {
  if (options.output.value_or("").empty()) {
    throw UsageError("calibrate needs -o FILE, the machine file to write");
  }
  if (options.name && (options.name->empty() || explain::printable(*options.name, 200) != *options.name)) {
    throw UsageError("--name needs one line of text, of at most 200 characters");
  }
  const calibrate::Effort& effort = options.effort;
  if (effort.largest && (*effort.largest < calibrate::kLeastLargest || *effort.largest > calibrate::kMostLargest)) {
    throw UsageError(
        fmt::format("--largest takes from {} to {} bytes", calibrate::kLeastLargest, calibrate::kMostLargest));
  }
  if (effort.launches && (*effort.launches < 1 || *effort.launches > 100)) {
    throw UsageError("--repeat takes from 1 to 100 launches");
  }
  const RunOptions& run = options.run;
  const SocketOptions& sockets = run.sockets;
  if (options.kept_logs && (run.backend || run.launcher || run.timeout_seconds || run.log_folder || effort.largest ||
                            effort.launches || sockets.transport || sockets.hosts || sockets.remote_shell ||
                            sockets.wait || sockets.keep_alive || sockets.port || sockets.coordinator)) {
    throw UsageError("--from-logs runs nothing, so it goes only with -o, --name, --buffers and --json");
  }
}

std::vector<results::Log> measure(const CalibrateOptions& options, Json& document) {
  std::optional<support::TemporaryFolder> scratch;
  if (options.run.log_folder) {
    set_earlier_calibration_aside(*options.run.log_folder);
  } else {
    // Other hosts share the working folder, but not TMPDIR.
    const bool may_be_remote = options.run.launcher || options.run.sockets.hosts || is_in_allocation();
    scratch.emplace(may_be_remote ? fs::current_path() : fs::path());
  }
  const fs::path folder = scratch ? scratch->path() : fs::path(options.run.log_folder.value_or(""));
  const auto perform = [&](const calibrate::Experiment& experiment) {
    fmt::print(stderr, "parlance: measuring {}\n", experiment.purpose);
    RunOptions run = options.run;
    run.tasks = 2;
    run.arguments = experiment.arguments;
    run.log_folder = (folder / experiment.name).string();
    const RunResults results = run_program(
        {.name = experiment.program + ".ncptl", .base_name = experiment.program, .bytes = experiment.source}, run);
    const Launched& launched = results.worst();
    if (launched.log_folder && !scratch) {
      document["log_directory"] = folder.string();
    }
    if (launched.outcome.interrupted_by != 0) {
      throw support::Interrupted(launched.outcome.interrupted_by);
    }
    if (launched.outcome.failure) {
      throw Error(*launched.outcome.failure);
    }
    return launched.logs;
  };
  return calibrate::measure(perform, options.effort);
}

int calibrate_machine(const CalibrateOptions& options, Json& document) {
  const fs::path output = options.output.value_or("");
  if (const auto& folder = options.kept_logs ? options.kept_logs : options.run.log_folder) {
    refuse_place_among_logs(output, *folder);
  }
  // The file may go beside the logs.
  if (options.run.log_folder) {
    support::make_folder(*options.run.log_folder);
  }
  support::check_writable(output);
  const std::vector<results::Log> logs =
      options.kept_logs ? read_calibration_logs(*options.kept_logs) : measure(options, document);
  const calibrate::Calibration calibration =
      calibrate::calibration_of(logs, options.name.value_or(explain::printable(output.stem().string(), 200)),
                                options.buffers == "osu" ? calibrate::Buffers::kOsu : calibrate::Buffers::kDefault);
  support::write_file(output, calibration.machine.file_text());
  document["output"] = output.string();
  add_calibration(calibration, document);
  if (!options.json) {
    support::write_standard_output(
        fmt::format("{}\nMachine file: {}\n{}", calibration_text(calibration), output.string(),
                    options.run.log_folder ? fmt::format("Logs: {}\n", *options.run.log_folder) : ""));
  }
  for (const std::string& warning : calibration.warnings) {
    fmt::print(stderr, "parlance: warning: {}\n", warning);
  }
  return kSuccess;
}

}  // namespace

Runner declare_calibrate(Subcommand& command) {
  const auto options = std::make_shared<CalibrateOptions>();
  command.option("-o,--output", options->output, "FILE", "The machine file to write");
  command.choice("--backend", options->run.backend, {"sockets", "mpi"},
                 "What moves the bytes [sockets, unless something asks for MPI]");
  command.launching(options->run);
  command.option("--name", options->name, "TEXT", "What results call the machine [the file's name]");
  command.choice("--buffers", options->buffers, {"default", "osu"},
                 "Fit programs that name no buffers, or those with one to send from and one to receive into [default]");
  command.option("--largest", options->effort.largest, "BYTES",
                 "The largest power of two to measure [4194304; less on a slow link]");
  command.option("--repeat", options->effort.launches, "N", "Launches to take medians over [7; fewer on a slow link]");
  command.option("--log-dir", options->run.log_folder, "DIR", "Keep the logs there");
  command.option("--from-logs", options->kept_logs, "DIR", "Fit again from logs that were kept, and run nothing");
  command.flag("--json", options->json, "Print one JSON document");
  command.footer(
      "It runs two tasks, on this host unless --hosts or --launcher says otherwise.\n"
      "Then: parlance sim PROGRAM --machine FILE");
  return [options] {
    check(*options);
    Json document{{"schema", "parlance.calibration/1"}};
    const int status = noting_errors(document, [&] { return calibrate_machine(*options, document); });
    if (options->json) {
      print_json(document);
    }
    return status;
  };
}

}  // namespace parlance::cli
