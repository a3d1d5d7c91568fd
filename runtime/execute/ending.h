#pragma once

#include <sys/types.h>

#include <atomic>
#include <optional>
#include <string>

#include "runtime/execute/program.h"
#include "runtime/execute/transport.h"
#include "runtime/log/processor_log.h"

namespace parlance::execute {

/// What the main thread shares with the watcher.
struct Progress {
  /// Held to change the log or the code. The watcher never gives it back. A mutex would cost more than a LOGS does.
  class Lock {
   public:
    void lock() {
      if (!try_lock()) [[unlikely]] {
        wait_for_the_end();
      }
    }
    bool try_lock() { return !held_.exchange(true, std::memory_order_acquire); }
    void unlock() { held_.store(false, std::memory_order_release); }

    [[noreturn]] static void wait_for_the_end();

   private:
    std::atomic<bool> held_ = false;
  };

  std::atomic<const Instruction*> instruction = nullptr;
  std::atomic<std::size_t> pending_count = 0;
  std::atomic<const char*> phase = "starting";  ///< says what goes on while there is no instruction
  std::atomic<Int> processor = 0;
  std::vector<Instruction> pending;   ///< by slot; an idle one is a kStop
  std::vector<NameId> pending_names;  ///< by slot, where awaits take care
  const plan::Needs* needs = nullptr;
  std::optional<log::ProcessorLog> log;
  bool is_judged = false;  ///< the failed expectations of the whole run have been told
  Lock lock;
};

/// The ways in which a run ends badly. Each says who failed and where, and completes the log. There is one in a
/// process.
class Ending {
 public:
  Ending(const Program& program, std::string name, Transport& transport, Progress& progress);
  Ending(const Ending&) = delete;
  Ending& operator=(const Ending&) = delete;
  ~Ending();

  /// Called in each task, which may have been forked since the constructor ran.
  void adopt_process();

  /// An error that all processors have agreed on before the run. Only `reports` of them speaks.
  void refuse(const std::string& message, std::optional<SiteId> site, Int failed, bool reports);

  /// A run error on this processor, by default at the instruction in progress. Ends the job.
  [[noreturn]] void fail(const std::string& message, std::optional<SiteId> site = std::nullopt);

  /// The same, for callers that an exception cannot pass through: C code and the transport's error handlers.
  [[noreturn]] static void fail_now(const std::string& message);

  /// For a transport that notices by itself that another task has failed or is lost. Called on any thread.
  [[noreturn]] static void stop_because(const std::string& cause);

  // On the watcher's thread.
  [[noreturn]] void on_signal(int signal, bool from_launcher);
  [[noreturn]] void on_timeout(const std::string& seconds);

  /// To standard error, and to the log if it is open. The caller holds the lock, or the log is not open yet.
  void warn(const std::string& text);
  void pass_on_log_warnings();

  /// "task", or "processor" in a program that moves its tasks.
  [[nodiscard]] std::string noun() const;

 private:
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] std::string whereabouts() const;
  [[nodiscard]] std::string render(const std::string& message, std::optional<SiteId> site) const;
  bool claim_first_failure(const std::string& account);
  void claim_the_end();
  bool seize_lock();
  void on_early_exit();
  void report_failure(const std::string& message, std::optional<SiteId> site);
  void finish_log(const std::string& message, const std::string& whereabouts);

  const Program& program_;
  std::string name_;
  Transport& transport_;
  Progress& progress_;
  pid_t process_ = 0;
  std::atomic<bool> is_ending_ = false;
};

}  // namespace parlance::execute
