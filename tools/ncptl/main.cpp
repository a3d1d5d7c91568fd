// coNCePTuaL's command, for the scripts that call it.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "backends/registry/registry.h"
#include "runtime/values/error.h"
#include "runtime/values/version.h"
#include "support/environment.h"
#include "support/files.h"
#include "support/process.h"
#include "tools/common/main_guard.h"
#include "tools/common/program_input.h"
#include "tools/manual/write.h"
#include "tools/ncptl/driver_options.h"

namespace parlance::ncptl {
namespace {

constexpr const char* kUsage = "[OPTIONS] [FILE | - | --program=TEXT] [BACKEND AND PROGRAM OPTIONS]";

std::string notes() {
  std::string text = "The first other option, and all that follows, goes to the backend.\n\nBackends:\n";
  for (const backends::BackendEntry& entry : backends::all_backends()) {
    text += fmt::format("  {:<11}{}\n", entry.name, entry.summary);
  }
  return text;
}

std::string usage() { return fmt::format("Usage: ncptl {}\n\n{}\n{}", kUsage, driver_option_help(), notes()); }

manual::Command describe() {
  std::vector<std::string> names;
  for (const backends::BackendEntry& entry : backends::all_backends()) {
    names.emplace_back(entry.name);
  }
  return {.name = "ncptl",
          .summary = "coNCePTuaL's compiler command, for the scripts that call it",
          .usage = kUsage,
          .options = describe_driver_options(names),
          .notes = "It checks a program and hands it to a backend. Its own options are listed below.\n" + notes(),
          .statuses = "0 for success, 1 for an error, 3 after a bad verdict, and 128 + N after signal N."};
}

std::unique_ptr<backends::Backend> choose_backend(const DriverOptions& options) {
  if (!support::variable("NCPTL_PATH").empty()) {
    fmt::print(
        stderr,
        "ncptl: warning: NCPTL_PATH is ignored: Parlance loads no Python backends; see ncptl --help for its own\n");
  }
  const std::string name = options.backend.value_or(support::variable("NCPTL_BACKEND"));
  return name.empty() ? nullptr : backends::make_backend(name, options.handed_over);
}

backends::Request request_for(const DriverOptions& options, const tools::ProgramInput& input,
                              const support::Words& words) {
  using backends::Stage;
  return {.stage = options.no_compile ? Stage::kText
                   : options.no_link  ? Stage::kObject
                                      : Stage::kProduct,
          .output = options.output == "-" ? std::nullopt : options.output,
          .base_name = input.base_name,
          .source_path = input.path,
          .keep_intermediates = options.keep_intermediates,
          .quiet = options.quiet,
          .arguments = options.handed_over,
          .command_line = words};
}

/// coNCePTuaL ignores it too, but zeros from an empty standard input would pass for the program's results.
void refuse_handed_over_program(const DriverOptions& options) {
  for (const std::string& word : options.handed_over) {
    if (!word.starts_with('-') && word.ends_with(".ncptl")) {
      throw Error(fmt::format("standard input holds no program, and {} was handed to the backend; put it before {}",
                              word, options.handed_over.front() == word ? "--" : options.handed_over.front()));
    }
  }
}

int run(const support::Words& words) {
  if (manual::is_wanted(words)) {
    manual::write(describe(), words);
    return 0;
  }
  const DriverOptions options = parse_driver_options(std::span(words).subspan(1));
  if (options.help || options.version) {
    support::write_standard_output(options.help ? usage() : fmt::format("coNCePTuaL 1.5.1b (Parlance {})\n", kVersion));
    return 0;
  }
  const auto backend = choose_backend(options);
  const bool wants_help = options.help_backend || std::ranges::count(options.handed_over, "--help") > 0;
  if (wants_help && !backend) {
    throw Error("help on a backend needs one: give --backend, or see ncptl --help");
  }
  if (wants_help && !options.file && !options.program_text) {
    support::write_standard_output(backend->help(nullptr));
    return 0;
  }

  const tools::ProgramInput input = options.program_text
                                        ? tools::ProgramInput{"<command line>", "a.out", {}, *options.program_text}
                                        : tools::read_program(options.file.value_or("-"));
  const ir::Compilation compilation = tools::compile_and_report(input, {.lenient = options.lenient}, backend.get());
  if (!compilation.program) {
    return 1;
  }
  if (wants_help) {
    support::write_standard_output(backend->help(&compilation));
    return 0;
  }
  if (!options.file && !options.program_text && input.bytes.empty()) {
    refuse_handed_over_program(options);
  }
  if (backend) {
    return backend->produce(compilation, request_for(options, input, words));
  }
  if (!options.handed_over.empty()) {
    fmt::print(stderr, "ncptl: warning: there is no backend to take {}\n", support::join_words(options.handed_over));
  }
  if (!options.quiet) {
    fmt::print(stderr, "# {} has no errors; give --backend to build it\n", input.name);
  }
  return 0;
}

}  // namespace
}  // namespace parlance::ncptl

int main(int argc, char** argv) {
  return parlance::tools::guard_main("ncptl", [&] { return parlance::ncptl::run({argv, argv + argc}); });
}
