#include "runtime/execute/ending.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <thread>

#include "runtime/execute/report.h"
#include "runtime/execute/watcher.h"
#include "runtime/log/system_facts.h"
#include "runtime/values/run_variables.h"

namespace parlance::execute {
namespace {

using namespace std::chrono_literals;

Ending* current_ending = nullptr;

/// False if another task of the run is known to have failed already.
bool claim_failure_file(const std::string& account) {
  const char* path = std::getenv(kFailureFileVariable);
  if (path == nullptr) {
    return true;
  }
  const int file = ::open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) {
    return errno != EEXIST;
  }
  write_whole(file, account);
  ::close(file);
  return true;
}

bool another_task_has_failed() {
  const char* path = std::getenv(kFailureFileVariable);
  return path != nullptr && ::access(path, F_OK) == 0;
}

}  // namespace

void Progress::Lock::wait_for_the_end() {
  while (true) {
    ::pause();
  }
}

Ending::Ending(const Program& program, std::string name, Transport& transport, Progress& progress)
    : program_(program), name_(std::move(name)), transport_(transport), progress_(progress) {
  current_ending = this;
  std::atexit([] {
    if (current_ending != nullptr) {
      current_ending->on_early_exit();
    }
  });
}

Ending::~Ending() { current_ending = nullptr; }

void Ending::adopt_process() { process_ = ::getpid(); }

bool Ending::claim_first_failure(const std::string& account) {
  return transport_.claim_report() && claim_failure_file(account);
}

// A signal, the timeout and the loss of a peer come on different threads. The first decides, and ends the process.
void Ending::claim_the_end() {
  if (is_ending_.exchange(true)) {
    Progress::Lock::wait_for_the_end();
  }
}

std::string Ending::noun() const {
  return progress_.needs != nullptr && progress_.needs->reassigns ? "processor" : "task";
}

std::string Ending::identity() const {
  return noun() + " " + std::to_string(progress_.processor) + " on " + log::host_name();
}

std::string Ending::whereabouts() const {
  const Instruction* instruction = progress_.instruction;
  if (instruction == nullptr) {
    return progress_.phase.load();
  }
  return "at " + position_of(program_, instruction->site) + ", in " +
         describe(*instruction, {program_, *progress_.needs, noun(),
                                 std::span(progress_.pending).first(progress_.pending_count), progress_.pending_names});
}

std::string Ending::render(const std::string& message, std::optional<SiteId> site) const {
  return site ? render_error(program_, *site, message) : name_ + ": error: " + message + "\n";
}

void Ending::finish_log(const std::string& message, const std::string& whereabouts) {
  try {
    if (progress_.log) {
      // The verdicts will never be pooled, so each processor tells its own failures.
      write_whole(STDERR_FILENO, progress_.is_judged ? "" : progress_.log->complaints());
      progress_.log->finish(message, {{"Stopped", whereabouts}});
    }
  } catch (const Error& error) {
    if (message != error.what()) {
      write_whole(STDERR_FILENO, render(error.what(), std::nullopt));
    }
  }
}

void Ending::refuse(const std::string& message, std::optional<SiteId> site, Int failed, bool reports) {
  const std::lock_guard guard(progress_.lock);
  if (reports) {
    claim_first_failure(identity() + " failed before the run: " + message);
    write_whole(STDERR_FILENO,
                render(message, site) +
                    (site ? name_ + ": " + identity() + " met this error first; nothing was run\n" : std::string()));
  }
  finish_log(message, "before the run, by " + noun() + " " + std::to_string(failed));
}

void Ending::fail(const std::string& message, std::optional<SiteId> site) {
  claim_the_end();
  progress_.lock.lock();
  if (const Instruction* instruction = progress_.instruction; !site && instruction != nullptr) {
    site = instruction->site;
  }
  report_failure(message, site);
  transport_.abort();
  std::abort();
}

// The status stays the one that the code chose. A child that it has forked may exit as it likes.
void Ending::on_early_exit() {
  const Instruction* instruction = progress_.instruction;
  if (instruction != nullptr && ::getpid() == process_ && progress_.lock.try_lock()) {
    report_failure("exit() was called before the program's end", instruction->site);
  }
}

void Ending::report_failure(const std::string& message, std::optional<SiteId> site) {
  std::fflush(stdout);
  if (claim_first_failure(identity() + " failed first: " + message)) {
    write_whole(STDERR_FILENO, render(message, site) + name_ + ": " + identity() + " failed, which ends the run\n");
  }
  finish_log(message, site ? "at " + position_of(program_, *site) : whereabouts());
}

void Ending::fail_now(const std::string& message) { current_ending->fail(message); }

bool Ending::seize_lock() {
  const auto deadline = std::chrono::steady_clock::now() + 3s;
  while (!progress_.lock.try_lock()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(20us);
  }
  return true;
}

void Ending::stop_because(const std::string& cause) {
  Ending& ending = *current_ending;
  ending.claim_the_end();
  const bool has_lock = ending.seize_lock();
  const std::string where = has_lock ? ending.whereabouts() : "writing its log";
  if (has_lock) {
    ending.finish_log(cause, where);
  }
  if (ending.claim_first_failure(cause)) {
    write_whole(STDERR_FILENO, ending.name_ + ": error: " + cause + "; " + ending.identity() + " stops " +
                                   (where.starts_with("at ") ? "" : "while ") + where + "\n");
  }
  ::_exit(1);
}

void Ending::on_signal(int signal, bool from_launcher) {
  claim_the_end();
  const bool has_lock = seize_lock();
  const std::string where = has_lock ? whereabouts() : "writing its log";
  const std::string number = std::to_string(signal);
  const std::string message =
      "Received signal " + number + " (" + ::strsignal(signal) + "); specify --no-trap=" + number + " to ignore";
  if (has_lock) {
    finish_log(message, where);
  }
  // A launcher sends these to the survivors of a failure, so they are not a failure of this task.
  if (from_launcher ? !another_task_has_failed() && transport_.claim_report()
                    : claim_first_failure(identity() + " failed first: " + message)) {
    write_whole(STDERR_FILENO, name_ + ": " + identity() + (from_launcher ? " was stopped " : " failed ") +
                                   (where.starts_with("at ") ? "" : "while ") + where + ": " + message + "\n");
  }
  Watcher::die_of(signal);
}

void Ending::on_timeout(const std::string& seconds) {
  claim_the_end();
  const bool has_lock = seize_lock();
  const std::string where = has_lock ? whereabouts() : "writing its log";
  const std::string message = "timeout: the run did not end within " + seconds + " s";
  claim_first_failure(message);
  write_whole(STDERR_FILENO, name_ + ": timeout after " + seconds + " s: " + identity() + " is " + where + "\n");
  if (has_lock) {
    finish_log(message, where);
  }
  // The first exit makes the launcher kill the rest, which started a little later and have yet to report.
  std::this_thread::sleep_for(1s);
  ::_exit(1);
}

void Ending::warn(const std::string& text) {
  if (!progress_.log || progress_.log->warn(text)) {
    write_whole(STDERR_FILENO, name_ + ": warning: " + text + "\n");
  }
}

void Ending::pass_on_log_warnings() {
  for (const std::string& text : progress_.log->take_new_warnings()) {
    write_whole(STDERR_FILENO, name_ + ": warning: " + identity() + ": " + text + "\n");
  }
}

}  // namespace parlance::execute
