#include "runtime/execute/job.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <functional>
#include <mutex>

#include "runtime/execute/command_line.h"
#include "runtime/execute/disagreement.h"
#include "runtime/execute/negotiation.h"
#include "runtime/execute/processor.h"
#include "runtime/execute/report.h"
#include "runtime/execute/watcher.h"
#include "runtime/log/system_facts.h"
#include "runtime/values/available_memory.h"
#include "runtime/values/run_variables.h"
#include "runtime/values/standard_options.h"
#include "runtime/values/version.h"

namespace parlance::execute {
namespace {

/// Thrown on all processors once an error before the run has been reported.
struct Refused {};

constexpr int kExpectationFailed = 3;

std::string base_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

/// A closed one would be given to the next socket or log, which would then get the program's output.
void occupy_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(descriptor, F_GETFD) < 0) {
      ::open("/dev/null", O_RDONLY);
    }
  }
}

class Job {
 public:
  Job(const Program& program, Transport& transport, int argc, char** argv)
      : program_(program),
        transport_(transport),
        words_(argv, argv + argc),
        name_(base_name(words_.at(0))),
        processor_(program, transport, name_),
        files_(values::DataFiles::Reading::kOnce, [this](const std::string& text) { warnings_.push_back(text); }) {}

  int main(int argc, char** argv);

 private:
  void on_all_or_none(const std::function<void()>& step);
  void on_signal(int signal, bool from_launcher);
  void check_launch();
  void share_seed_and_id();
  void find_nodes();
  void plan_with(plan::Recorder& recorder, std::optional<plan::GroupId> transcribed = std::nullopt);
  void negotiate();
  void compare_collectives();
  void allocate();
  void open_log();
  void tell_warnings();
  void run();
  void finish();

  Progress& progress() { return processor_.progress(); }

  const Program& program_;
  Transport& transport_;
  std::vector<std::string> words_;
  std::string name_;
  Processor processor_;
  values::DataFiles files_;
  std::vector<std::string> warnings_;
  CommandLine options_;
  plan::Identity identity_;
  std::vector<std::int32_t> nodes_;
  std::string execution_id_;
  Int memory_limit_ = 0;
  /// Within a host, Open MPI 4 writes all of a message that is too long for its receive before it reports that.
  Int room_for_overrun_ = 0;
  std::optional<plan::Needs> needs_;
  std::optional<plan::Recorder> survey_;
  std::optional<std::vector<plan::Step>> cuts_;  ///< there if some processor's plan is too large to hold
  std::uint64_t shared_state_ = 0;
  std::optional<plan::Ledger> ledger_;
  Agreement agreement_;
  HostLoad host_;
  std::optional<Memory> memory_;
  std::atomic<int> status_ = 0;  ///< set once all that this task has to say is said
  std::optional<Watcher> watcher_;
};

/// If the step fails anywhere, the lowest such processor reports it and all of them stop.
void Job::on_all_or_none(const std::function<void()>& step) {
  std::optional<std::string> message;
  std::optional<SiteId> site;
  try {
    step();
  } catch (const ErrorAt& error) {
    message = error.what();
    site = error.site();
  } catch (const Error& error) {
    message = error.what();
  } catch (const std::bad_alloc&) {
    message = "out of memory before the run";
  }
  const Int failed = transport_.minimum(message ? transport_.processor() : transport_.size());
  if (failed < transport_.size()) {
    processor_.ending().refuse(transport_.broadcast(message.value_or(""), failed), site, failed,
                               failed == transport_.processor());
    throw Refused();
  }
}

void Job::on_signal(int signal, bool from_launcher) {
  // The first task to exit with another status than 0 makes the launcher stop the rest, who have nothing to add.
  if (const int status = status_; status != 0) {
    ::_exit(status);
  }
  processor_.ending().on_signal(signal, from_launcher);
}

void Job::check_launch() {
  transport_.check_launch();
  const char* expected = std::getenv(kExpectedTasksVariable);
  if (expected != nullptr && expected != std::to_string(transport_.size())) {
    throw Error(std::string(expected) + " tasks were asked for, but the launcher made a job of " +
                std::to_string(transport_.size()) +
                "; check that it belongs to the MPI that built the program, or for sockets that it is srun or mpirun");
  }
}

void Job::share_seed_and_id() {
  const Int seed = options_.seed != 0 ? options_.seed : values::fresh_seed();
  const std::string shared = transport_.broadcast(std::to_string(seed) + " " + log::new_execution_id(), 0);
  identity_ = {transport_.processor(), transport_.size(), std::stoll(shared)};
  execution_id_ = shared.substr(shared.find(' ') + 1);
}

void Job::find_nodes() {
  nodes_ = number_nodes(transport_);
  identity_.nodes = {nodes_, *std::ranges::max_element(nodes_) + 1};
}

void Job::plan_with(plan::Recorder& recorder, std::optional<plan::GroupId> transcribed) {
  plan::Builder builder(identity_, files_, *needs_, recorder);
  if (transcribed) {
    builder.ledger().transcribe(*transcribed);
  }
  try {
    program_.plan(builder);
    builder.finish();
  } catch (const Error& error) {
    throw ErrorAt(builder.site(), error.what());
  }
  shared_state_ = builder.shared_state();
  ledger_.emplace(std::move(builder.ledger()));
}

void Job::negotiate() {
  if (transport_.minimum(survey_->whole_plan() != nullptr ? 1 : 0) == 0) {
    cuts_ = pool_cuts(transport_, survey_->cuts());
    survey_.reset();
  }
  host_ = weigh_host(transport_, needs_->total_bytes());

  const plan::Traffic total = total_traffic(transport_, needs_->traffic);
  agreement_.checks_sizes = total.bytes_sent != total.bytes_received;
  if (total.messages_sent > total.messages_received && !program_.has_embedded_code) {
    warnings_.emplace_back("the program sends more messages than it receives");
  }

  if (agreement_.checks_sizes) {
    room_for_overrun_ = -transport_.minimum(-needs_->total_bytes());
  }

  // These two fail on all processors or on none.
  agreement_.tags = number_tags(transport_, needs_->tags);
  if (!is_same_everywhere(transport_, shared_state_)) {
    throw Error(
        "the tasks disagree on random tasks or processor assignments: these must not depend on a random number or on "
        "data that differs between tasks");
  }
}

void Job::compare_collectives() {
  const std::optional<ErrorAt> disagreement =
      find_disagreement(transport_, program_, *needs_, *ledger_, [this](plan::GroupId group) -> const plan::Ledger& {
        plan::Recorder survey;
        plan_with(survey, group);
        return *ledger_;
      });
  if (disagreement && !program_.has_embedded_code) {
    throw ErrorAt(*disagreement);
  }
  if (disagreement) {
    // Embedded C may make the calls that the plan lacks.
    warnings_.push_back(position_of(program_, disagreement->site()) + ": " + disagreement->what());
  }
}

void Job::allocate() {
  // The kernel would grant more than it has, and kill a task later without a word.
  if (host_.bytes > memory_limit_) {
    throw Error("not enough memory: the " + std::to_string(host_.tasks) + " tasks on " + log::host_name() + " need " +
                std::to_string(host_.bytes) + " bytes for buffers, and " + std::to_string(memory_limit_) +
                " are available");
  }
  processor_.prepare(identity_, *needs_, memory_.emplace(*needs_, room_for_overrun_), agreement_);
}

void Job::open_log() {
  log::RunDescription run{.version = kVersion,
                          .backend = wrapped_backend_name(transport_.backend_name(), program_.wrappers),
                          .command_line = words_,
                          .task_count = identity_.num_tasks,
                          .execution_id = execution_id_,
                          .standard_options = {{values::seed_option().help, std::to_string(identity_.seed)}},
                          .program_options = options_.parameters,
                          .untrapped_signals = watcher_->untrapped(),
                          .comments = options_.comments,
                          .backend_entries = transport_.prologue_entries(),
                          .warnings = warnings_,
                          .source_name = std::string(program_.source_name),
                          .source = std::string(program_.source)};
  run.expectations = program_.expectations;
  std::ranges::copy(transport_.option_entries(), std::back_inserter(run.standard_options));
  run.backend_entries.push_back({"Front-end compilation command line", std::string(program_.front_end_command)});
  run.backend_entries.push_back({"Back-end compilation command line", std::string(program_.back_end_command)});
  if (host_.crowding) {
    run.warnings.push_back(*host_.crowding);
  }
  if (const Observer* observer = processor_.observer()) {
    run.warnings.push_back(observer->warning());
  }
  log::add_data_files(run, program_.static_files, files_);
  log::ProcessorLog opened(run, log::gather_system_facts(), options_.log_template, identity_.processor);
  const std::lock_guard guard(progress().lock);
  progress().log = std::move(opened);
  std::ranges::copy(progress().log->take_new_warnings(), std::back_inserter(warnings_));
}

/// Each kind once for the whole job, rather than once for each task.
void Job::tell_warnings() {
  const auto tell_once = [&](const std::vector<std::string>& texts) {
    const Int speaker = transport_.minimum(texts.empty() ? transport_.size() : transport_.processor());
    for (std::size_t i = 0; speaker == transport_.processor() && i < texts.size(); ++i) {
      write_whole(STDERR_FILENO, name_ + ": warning: " + texts[i] + "\n");
    }
  };
  std::vector<std::string> strays;
  strays.reserve(options_.stray_words.size());
  for (const std::string& word : options_.stray_words) {
    strays.push_back("ignoring the argument \"" + word + "\", which belongs to no option");
  }
  tell_once(strays);
  tell_once(warnings_);
  if (std::getenv(kFailureFileVariable) != nullptr) {
    tell_once(host_.crowding ? std::vector{*host_.crowding} : std::vector<std::string>());
  }
}

void Job::run() {
  if (!cuts_) {
    processor_.run(*survey_->whole_plan());
    return;
  }
  plan::Recorder recorder(*cuts_, [this](const plan::Piece& piece) { processor_.run(piece); });
  plan_with(recorder);
}

void Job::finish() {
  if (std::fflush(stdout) != 0) {
    throw Error(std::string("cannot write to standard output: ") + std::strerror(errno));
  }
  const bool has_passed = program_.expectations.empty() || processor_.pool_verdicts();
  const std::lock_guard guard(progress().lock);
  const Observer* observer = processor_.observer();
  const Profile* profile = observer != nullptr && observer->profile() ? &*observer->profile() : nullptr;
  if (profile != nullptr && (!progress().log || progress().log->path().empty())) {
    write_whole(STDERR_FILENO, profile->lines(identity_.processor));
  }
  if (progress().log) {
    log::Entries entries{{"Plan refills", std::to_string(processor_.pieces_run() - 1)}};
    std::ranges::copy(transport_.epilogue_entries(), std::back_inserter(entries));
    if (profile != nullptr) {
      std::ranges::copy(profile->entries(), std::back_inserter(entries));
    }
    progress().log->finish(std::nullopt, entries);
    processor_.ending().pass_on_log_warnings();
  }
  progress().phase = "done, and waiting for the other tasks";
  status_ = has_passed ? 0 : kExpectationFailed;
}

int Job::main(int argc, char** argv) {
  // Help needs no launcher, whereas an error waits for the others, so that only one task reports it.
  std::exception_ptr bad_options;
  try {
    options_ = read_command_line(program_, transport_, name_, std::span(words_).subspan(1), files_);
  } catch (const Error&) {
    bad_options = std::current_exception();
  }
  progress().processor = transport_.launched_as();
  if (options_.help) {
    if (progress().processor == 0 && !write_whole(STDOUT_FILENO, *options_.help)) {
      throw Error(std::string("cannot write to standard output: ") + std::strerror(errno));
    }
    return 0;
  }

  if (const std::optional<int> status = bad_options ? std::nullopt : transport_.launch(words_)) {
    return *status;
  }
  progress().processor = transport_.launched_as();

  Ending& ending = processor_.ending();
  ending.adopt_process();
  watcher_.emplace(options_.untrapped_signals, options_.timeout_ns,
                   Watcher::Reactions{[this](int signal, bool from_parent) { on_signal(signal, from_parent); },
                                      [&] { ending.on_timeout(options_.timeout_seconds); }});
  // By default the kernel may stretch each sleep by 50 microseconds.
  ::prctl(PR_SET_TIMERSLACK, 1);
  transport_.start(argc, argv);
  progress().processor = transport_.processor();
  memory_limit_ = values::available_memory();

  try {
    on_all_or_none([&] {
      if (bad_options) {
        std::rethrow_exception(bad_options);
      }
      check_launch();
    });
    share_seed_and_id();
    if (program_.uses_nodes) {
      find_nodes();
    }
    progress().phase = "planning";
    needs_.emplace(identity_.num_tasks, transport_.largest_tag() / 2, memory_limit_);
    on_all_or_none([&] { plan_with(survey_.emplace()); });
    progress().phase = "preparing the run";
    on_all_or_none([&] { negotiate(); });
    on_all_or_none([&] { compare_collectives(); });
    on_all_or_none([&] { allocate(); });
    if (!cuts_) {
      transport_.preview(*survey_->whole_plan());
    }
    on_all_or_none([&] { transport_.prepare(*needs_); });
    if (program_.writes_logs) {
      on_all_or_none([&] { open_log(); });
    }
    tell_warnings();
    run();
    finish();
  } catch (const Refused&) {
    status_ = 1;
  } catch (const ErrorAt& error) {
    ending.fail(error.what(), error.site());
  } catch (const Error& error) {
    ending.fail(error.what());
  } catch (const std::bad_alloc&) {
    ending.fail("out of memory");
  }
  transport_.finish();
  // If the watcher has begun to end the run, it decides the status.
  const std::lock_guard guard(progress().lock);
  return status_;
}

}  // namespace

int run_job(const Program& program, Transport& transport, int argc, char** argv) {
  occupy_standard_descriptors();
  try {
    return Job(program, transport, argc, argv).main(argc, argv);
  } catch (const std::exception& error) {
    write_whole(STDERR_FILENO, base_name(argv[0]) + ": error: " + error.what() + "\n");
    return 1;
  }
}

}  // namespace parlance::execute
