#include "tools/parlance/report_prediction.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "runtime/values/data_folder.h"
#include "support/files.h"
#include "support/process.h"
#include "tools/parlance/platform.h"
#include "tools/reproduce/data_folder.h"
#include "tools/reproduce/recipe.h"
#include "tools/results/processor_set.h"

namespace parlance::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMostLogBytes = std::uintmax_t{512} << 20;
constexpr std::size_t kMostErrorBytes = 4096;

/// 2 GiB of memory, 256 MiB for a file, and no core file. The address sanitizer reserves far more than any such bound.
#ifdef __SANITIZE_ADDRESS__
constexpr const char* kWithinBounds = "ulimit -f 524288; ulimit -c 0; exec \"$@\"";
#else
constexpr const char* kWithinBounds = "ulimit -v 2097152; ulimit -f 524288; ulimit -c 0; exec \"$@\"";
#endif

/// A program can read variables into its headings, and so into the page, so it gets none of ours but the loader's.
support::Words confining_words(const results::Run& run, const fs::path& data) {
  results::ProcessorSet loggers;
  for (const results::Log& log : run.logs) {
    loggers.append(log.processor);
  }
  support::Words words{"/usr/bin/env", "-i", "NCPTL_LOG_ONLY=" + loggers.text(),
                       fmt::format("{}={}", values::kDataFolderVariable, data.string())};
  for (const char* name : {"LD_LIBRARY_PATH", "ASAN_OPTIONS", "LSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name)) {
      words.push_back(fmt::format("{}={}", name, value));
    }
  }
  support::append(words, {"/bin/sh", "-c", kWithinBounds, "sh"});
  return words;
}

support::Words simulation_words(const reproduce::Recipe& recipe, const std::string& machine, const fs::path& program,
                                const fs::path& logs) {
  support::Words words{fs::read_symlink("/proc/self/exe"), "sim", program};
  support::append(words,
                  {"--machine=" + machine, fmt::format("--tasks={}", recipe.tasks), "--log-dir=" + logs.string()});
  if (recipe.seed) {
    words.push_back(fmt::format("--seed={}", *recipe.seed));
  }
  if (recipe.is_lenient) {
    words.emplace_back("--lenient");
  }
  for (const std::string& choice : recipe.collectives) {
    if (!choice.ends_with("=native")) {
      words.push_back("--collective=" + choice);
    }
  }
  words.emplace_back("--");
  support::append(words, reproduce::option_words(recipe));
  return words;
}

/// The first line that tells of an error, without the scratch folder's name.
std::string complaint_in(std::string errors, const fs::path& scratch) {
  const std::string prefix = scratch.string() + "/";
  for (std::size_t at = 0; (at = errors.find(prefix, at)) != std::string::npos;) {
    errors.erase(at, prefix.size());
  }
  const std::size_t word = errors.find("error: ");
  const std::size_t start = word == std::string::npos ? 0 : errors.rfind('\n', word) + 1;
  return errors.substr(start, errors.find('\n', start) - start);
}

void check_size(const fs::path& logs) {
  std::error_code missing;
  std::uintmax_t bytes = 0;
  for (const fs::directory_entry& file : fs::directory_iterator(logs, missing)) {
    bytes += file.file_size();
  }
  if (bytes == 0 || bytes > kMostLogBytes) {
    throw Error(bytes == 0 ? "its program logs nothing" : "the simulation's logs are larger than 512 MiB");
  }
}

}  // namespace

void check_machine(const std::string& machine) { static_cast<void>(Platform({.machine = machine})); }

results::Run predict(const results::Run& run, const std::string& machine, double time_limit_seconds,
                     const results::Warn& warn) {
  const reproduce::Recipe recipe = reproduce::recover(run);
  if (!recipe.missing_files.empty()) {
    throw Error(fmt::format("its log has no copy of the data file {}: {}", recipe.missing_files.front().path,
                            recipe.missing_files.front().reason));
  }
  if (recipe.has_embedded_code) {
    warn(fmt::format("{} has embedded code, which the prediction does not run and gives no time", run.name));
  }
  const support::TemporaryFolder scratch;
  const fs::path program = scratch.path() / (recipe.name + ".ncptl");
  const fs::path logs = scratch.path() / "logs";
  support::write_file(program, recipe.source);
  const fs::path data = scratch.path() / "data";
  reproduce::write_data_folder(recipe, data);
  support::Words words = confining_words(run, data);
  support::append(words, simulation_words(recipe, machine, program, logs));

  std::string errors;
  const support::Exit exit = support::run_whole(
      {.words = std::move(words),
       .on_output = [](std::string_view) {},
       .on_errors = [&](std::string_view bytes) { errors += bytes.substr(0, kMostErrorBytes - errors.size()); },
       .time_limit_seconds = time_limit_seconds});
  if (exit.timed_out) {
    throw Error(
        fmt::format("the simulation took more than {} seconds; --sim-timeout gives it longer", time_limit_seconds));
  }
  if (exit.status != kSuccess && exit.status != kBadVerdict) {
    throw Error(
        fmt::format("the simulation ended with status {}: {}", exit.status, complaint_in(errors, scratch.path())));
  }
  check_size(logs);
  return std::move(results::read_runs(logs, warn).front());
}

}  // namespace parlance::cli
