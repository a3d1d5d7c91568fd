#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "backends/cpp/compiler_driver.h"
#include "backends/cpp/cpp_backend.h"
#include "runtime/values/error.h"
#include "tools/parlance/backend_choice.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/launcher.h"
#include "tools/parlance/log_folder.h"
#include "tools/parlance/programs.h"
#include "tools/parlance/sockets_launch.h"
#include "tools/results/assessment.h"
#include "tools/results/results_json.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

namespace cpp = backends::cpp;
namespace fs = std::filesystem;

/// Builds once for each program, compiler and set of flags.
class Executable {
 public:
  Executable(const ir::Compilation& compilation, const std::string& name, const cpp::Target& target,
             const RunOptions& options)
      : driver_(target, true) {
    const cpp::Stack stack = stack_of(target, options);
    // What the logs give as the way to build it again, whatever else this run was asked.
    support::Words recipe{"parlance", "build", compilation.file.name(), "--backend", backend_name(target)};
    if (options.lenient) {
      recipe.emplace_back("--lenient");
    }
    support::append(recipe, mpi_arguments(options));
    for (const cpp::Wrapper* wrapper : stack.wrappers) {
      recipe.emplace_back(wrapper->option);
    }
    const cpp::Emitted emitted = cpp::emit(compilation, target, cpp::read_target_options(stack, mpi_arguments(options)),
                                           support::join_words(recipe));
    // In a folder of its own, where no name is taken.
    const fs::path file = fs::path("bin") / name;
    const auto make = [&](const fs::path& folder) {
      support::make_folder(folder / file.parent_path());
      driver_.make_executable(emitted, folder / file);
    };
    if (emitted.c) {
      // Embedded code may include or link files of which we know nothing.
      try {
        make(uncached_.emplace(cache_.folder()).path());
      } catch (const Error& error) {
        // For the same reason, a need for MPI may have gone unseen.
        throw Error(std::string(error.what()) +
                    (target.uses_mpi ? "" : "; if the embedded code needs MPI, give --backend mpi"));
      }
      path_ = uncached_->path() / file;
    } else {
      path_ = cache_.entry(name + "\n" + driver_.cache_key(emitted), make) / file;
    }
  }

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] const fs::path& scratch_folder() const { return cache_.folder(); }
  [[nodiscard]] std::string own_launcher() const { return cpp::find_mpi_launcher(driver_.toolchain()); }

 private:
  cpp::CompilerDriver driver_;
  support::Cache cache_;
  std::optional<support::TemporaryFolder> uncached_;
  fs::path path_;
};

struct Results {
  const cpp::Target* target = nullptr;
  std::string source;
  std::string output;  ///< all of it for JSON; otherwise only what was printed last
  std::vector<results::Log> logs;
  std::optional<std::string> log_folder;
  Outcome outcome;
};

bool asks_for_help(const ir::Program& program, const support::Words& arguments) {
  return std::ranges::any_of(arguments, [&](const std::string& word) {
    return word == "-?" || ((word == "--help" || word == "--usage") &&
                            std::ranges::count(program.parameters, word.substr(2), &ir::Parameter::long_name) == 0);
  });
}

/// Empty if the user named none.
support::Words chosen_launcher(const RunOptions& options) {
  support::Words words;
  try {
    words = support::split_words(options.launcher.value_or(""), "--launcher");
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
  if (options.launcher && words.empty()) {
    throw UsageError("--launcher needs a command");
  }
  return words;
}

void carry_out(const RunOptions& options, Results& results) {
  const support::Words launcher = chosen_launcher(options);
  results.target = &target_to_run(options, nullptr);
  const tools::ProgramInput input = find_program(options.program);
  const ir::Compilation compilation =
      tools::compile_and_report(input, {.lenient = options.lenient}, cpp::make_backend({results.target}).get());
  results.source = compilation.file.text();
  if (!compilation.program) {
    results.outcome.failure = input.name + " has errors";
    return;
  }
  results.target = &target_to_run(options, &*compilation.program);
  const bool only_helps = asks_for_help(*compilation.program, options.arguments);
  std::optional<LogFolder> folder;
  if (compilation.program->writes_logs && !only_helps) {
    folder.emplace(options.log_folder, input.base_name);
  }
  const Executable executable(compilation, input.base_name, *results.target, options);

  Launch launch{.launcher = launcher,
                .program = {executable.path()},
                .scratch_folder = executable.scratch_folder(),
                .has_expectations = !compilation.program->expectations.empty()};
  if (folder) {
    launch.program.push_back("--logfile=" + folder->file_template());
  }
  support::append(launch.program, options.arguments);
  launch.on_output = [&](std::string_view bytes) {
    if (!options.json) {
      support::write_standard_output(bytes);
      results.output.clear();
    }
    results.output += bytes;
  };
  if (only_helps) {
    if (support::run({.words = launch.program, .on_output = launch.on_output}).status != 0) {
      results.outcome.failure = "the program refused its options";
    }
    return;
  }
  if (results.target->uses_mpi && launcher.empty()) {
    launch.launcher = {executable.own_launcher()};
  }
  results.outcome = results.target->uses_mpi ? run_launcher(options, launch) : run_on_sockets(options, launch);
  if (folder) {
    results.logs = folder->read();
    results.log_folder = results.logs.empty() ? std::nullopt : std::optional(folder->path().string());
    const auto tasks = static_cast<std::size_t>(results.outcome.tasks.value_or(1));
    if (!results.outcome.failure && results.logs.size() < tasks && std::getenv("NCPTL_LOG_ONLY") == nullptr) {
      results.outcome.failure = fmt::format("only {} of {} logs are in {}; do all hosts share that folder?",
                                            results.logs.size(), tasks, folder->path().string());
    }
  }
}

void print_as_json(const Results& results) {
  std::vector<std::string> lines;
  std::istringstream output(results.output);
  for (std::string line; std::getline(output, line);) {
    lines.push_back(line);
  }
  Json document = results::results_document(results.logs, lines, results.source);
  document["backend"] = backend_name(*results.target);
  if (results.outcome.tasks) {
    document["tasks"] = *results.outcome.tasks;
  }
  if (results.log_folder) {
    document["log_directory"] = *results.log_folder;
  }
  if (results.outcome.failure) {
    document["error"] = *results.outcome.failure;
  }
  print_json(document);
}

void print_as_text(const Results& results) {
  std::string tables = results::format_tables(results.logs);
  if (const std::string assessment = results::assessment_text(results::assessment_of(results.logs));
      !assessment.empty()) {
    tables += (tables.empty() ? "" : "\n") + assessment;
  }
  std::string text = tables.empty() || results.output.empty() ? tables : "\n" + tables;
  if (results.log_folder) {
    text += fmt::format("{}Logs{}: {}\n", tables.empty() ? "" : "\n",
                        results.outcome.failure ? " of the unfinished run" : "", *results.log_folder);
  }
  support::write_standard_output(text);
}

}  // namespace

int run(const RunOptions& options) {
  if (std::ranges::any_of(options.arguments, [](const std::string& word) {
        return word.starts_with("--logfile=") || word == "--logfile" || word.starts_with("-L");
      })) {
    throw UsageError("parlance run names the logs itself; choose their folder with --log-dir");
  }
  // A range check lets this through.
  if (std::isnan(options.timeout_seconds.value_or(0))) {
    throw UsageError("--timeout needs a number of seconds");
  }
  Results results;
  try {
    carry_out(options, results);
  } catch (const Error& error) {
    results.outcome.failure = results.outcome.failure.value_or(error.what());
  }
  options.json ? print_as_json(results) : print_as_text(results);
  if (!results.outcome.failure) {
    // Not every launcher passes its tasks' status on.
    const bool has_passed = log::all_passed(results::assessment_of(results.logs).verdicts);
    return has_passed && !results.outcome.has_bad_verdict ? kSuccess : kBadVerdict;
  }
  fmt::print(stderr, "parlance: {}\n", *results.outcome.failure);
  return results.outcome.interrupted_by != 0 ? 128 + results.outcome.interrupted_by : kFailure;
}

}  // namespace parlance::cli
