#include "tools/parlance/running.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "backends/cpp/compiler_driver.h"
#include "backends/cpp/cpp_backend.h"
#include "runtime/values/available_memory.h"
#include "runtime/values/error.h"
#include "tools/parlance/backend_choice.h"
#include "tools/parlance/launcher.h"
#include "tools/parlance/log_folder.h"
#include "tools/parlance/programs.h"
#include "tools/parlance/sockets_launch.h"
#include "tools/results/assessment.h"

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
      } catch (const support::Interrupted&) {
        throw;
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

void check_options(const RunOptions& options) {
  if (std::ranges::any_of(options.arguments, [](const std::string& word) {
        return word.starts_with("--logfile=") || word == "--logfile" || word.starts_with("-L");
      })) {
    throw UsageError("parlance run names the logs itself; choose their folder with --log-dir");
  }
  // A range check lets this through.
  if (std::isnan(options.timeout_seconds.value_or(0))) {
    throw UsageError("--timeout needs a number of seconds");
  }
}

/// Starting them would take the host down before any could say so.
void refuse_more_tasks_than_fit(Int tasks, bool uses_mpi) {
  // Less than an idle task was measured to take: 360 KiB, and 3 MiB with Open MPI.
  const Int kibibytes = uses_mpi ? 1024 : 256;
  if (const Int available = values::available_memory() >> 10; tasks > available / kibibytes) {
    throw Error(
        fmt::format("not enough memory: {} tasks need at least {} KiB each, and {} MiB is available on this host; "
                    "spread them with --launcher or --hosts, or use parlance sim",
                    tasks, kibibytes, available >> 10));
  }
}

/// One command's work, from the source to the last launch.
class Session {
 public:
  Session(const RunOptions& options, const RunWatcher& watcher) : options_(options), watcher_(watcher) {}

  RunResults carry_out(const std::function<tools::ProgramInput()>& read_input) {
    check_options(options_);
    results_.launches.emplace_back();
    noting_failure([&] {
      launcher_ = chosen_launcher(options_);
      choose_target(nullptr);
      build_and_launch(read_input());
    });
    return std::move(results_);
  }

 private:
  Launched& current() { return results_.launches.back(); }

  template <typename Work>
  void noting_failure(Work work) {
    try {
      work();
    } catch (const support::Interrupted& interrupted) {
      current().outcome.failure = interrupted.what();
      current().outcome.interrupted_by = interrupted.signal();
    } catch (const Error& error) {
      current().outcome.failure = current().outcome.failure.value_or(error.what());
    }
  }

  [[nodiscard]] bool stays_on_this_host() const {
    return launcher_.empty() && !options_.sockets.hosts && std::getenv("PARLANCE_HOSTS") == nullptr &&
           !is_in_allocation();
  }

  void choose_target(const ir::Program* program) {
    target_ = &target_to_run(options_, program);
    results_.backend = backend_name(*target_);
  }

  void build_and_launch(const tools::ProgramInput& input) {
    const ir::Compilation compilation =
        tools::compile_and_report(input, {.lenient = options_.lenient}, cpp::make_backend({target_}).get());
    results_.source = compilation.file.text();
    if (!compilation.program) {
      throw Error(input.name + " has errors");
    }
    choose_target(&*compilation.program);
    const bool only_helps = asks_for_help(*compilation.program, options_.arguments);
    if (!only_helps && stays_on_this_host()) {
      refuse_more_tasks_than_fit(options_.tasks.value_or(0), target_->uses_mpi);
    }
    std::optional<LogFolder> folder;
    if (compilation.program->writes_logs && !only_helps) {
      folder.emplace(options_.log_folder, input.base_name);
    }
    const Executable executable(compilation, input.base_name, *target_, options_);

    Launch launch{.launcher = launcher_,
                  .program = {executable.path()},
                  .scratch_folder = executable.scratch_folder(),
                  .on_output = watcher_.on_output,
                  .has_expectations = !compilation.program->expectations.empty()};
    support::append(launch.program, options_.arguments);
    if (!launch.on_output) {
      launch.on_output = [&](std::string_view bytes) { current().output += bytes; };
    }
    if (only_helps) {
      if (support::run_whole({.words = launch.program, .on_output = launch.on_output}).status != 0) {
        throw Error("the program refused its options");
      }
      return;
    }
    if (target_->uses_mpi && launcher_.empty()) {
      launch.launcher = {executable.own_launcher()};
    }
    launch_repeats(launch, folder ? &*folder : nullptr);
  }

  void launch_repeats(const Launch& launch, const LogFolder* folder) {
    for (Int repeat = 1; repeat <= options_.repeats.value_or(1) && !current().outcome.failure; ++repeat) {
      if (repeat > 1) {
        results_.launches.emplace_back();
      }
      if (watcher_.on_start) {
        watcher_.on_start(repeat);
      }
      noting_failure([&] {
        if (folder != nullptr && options_.repeats) {
          launch_with_logs(launch, folder->for_repeat(repeat));
        } else if (folder != nullptr) {
          launch_with_logs(launch, *folder);
        } else {
          launch_once(launch);
        }
      });
      if (current().log_folder) {
        results_.log_folder = folder->path().string();
      }
      if (watcher_.on_end) {
        watcher_.on_end(current());
      }
    }
  }

  void launch_once(const Launch& launch) {
    current().outcome = target_->uses_mpi ? run_launcher(options_, launch) : run_on_sockets(options_, launch);
  }

  void launch_with_logs(Launch launch, const LogFolder& folder) {
    launch.program.insert(launch.program.begin() + 1, "--logfile=" + folder.file_template());
    launch_once(launch);
    Launched& launched = current();
    launched.logs = folder.read();
    if (!launched.logs.empty()) {
      launched.log_folder = folder.path().string();
    }
    const auto tasks = static_cast<std::size_t>(launched.outcome.tasks.value_or(1));
    if (launched.logs.size() < tasks && std::getenv("NCPTL_LOG_ONLY") == nullptr) {
      throw Error(fmt::format("only {} of {} logs are in {}; do all hosts share that folder?", launched.logs.size(),
                              tasks, folder.path().string()));
    }
  }

  const RunOptions& options_;
  const RunWatcher& watcher_;
  support::Words launcher_;
  const cpp::Target* target_ = nullptr;
  RunResults results_;
};

}  // namespace

int Launched::status() const {
  if (outcome.failure) {
    return outcome.interrupted_by != 0 ? 128 + outcome.interrupted_by : kFailure;
  }
  // Not every launcher passes its tasks' status on.
  return log::all_passed(results::assessment_of(logs).verdicts) && !outcome.has_bad_verdict ? kSuccess : kBadVerdict;
}

const Launched& RunResults::worst() const {
  if (launches.back().outcome.failure) {
    return launches.back();
  }
  const auto bad = std::ranges::find(launches, kBadVerdict, &Launched::status);
  return bad != launches.end() ? *bad : launches.front();
}

RunResults run_program(const tools::ProgramInput& input, const RunOptions& options, const RunWatcher& watcher) {
  return Session(options, watcher).carry_out([&] { return input; });
}

RunResults run_named_program(const RunOptions& options, const RunWatcher& watcher) {
  return Session(options, watcher).carry_out([&] { return find_program(options.program); });
}

}  // namespace parlance::cli
