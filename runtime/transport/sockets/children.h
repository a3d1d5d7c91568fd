#pragma once

#include <poll.h>
#include <sys/types.h>

#include <csignal>
#include <optional>
#include <vector>

#include "runtime/transport/sockets/descriptor.h"

namespace parlance::transport::sockets {

/// The processes that this one has started, which are the only ones that it ever signals. Signals to this process are
/// passed on. Once one has failed, the others get time to end by themselves, and are then made to.
class Children {
 public:
  struct Failure {
    std::size_t child;  ///< in the order of their forking
    int wait_status;
  };

  enum class Kind : std::uint8_t { kTasks, kRemoteShells };

  explicit Children(Kind kind);
  Children(const Children&) = delete;
  Children& operator=(const Children&) = delete;

  /// Kills any that still run.
  ~Children();

  /// True in the child, which is sent SIGTERM if this process dies. Throws Error.
  bool fork();

  [[nodiscard]] bool any_run() const { return running_ > 0; }

  /// Waits until a child ends, one of `others` is ready, or at most the time given.
  void wait(std::vector<pollfd>& others, int milliseconds = -1);

  /// Asks them to end now.
  void stop();

  /// The first that ended badly without being asked to.
  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  [[nodiscard]] bool was_interrupted() const { return interruption_ != 0; }

  /// What this process should return. If it was interrupted, it dies of that signal instead.
  [[nodiscard]] int exit_status() const;

 private:
  void signal_all(int signal) const;
  void reap();

  Kind kind_;
  std::vector<pid_t> ids_;  ///< 0 once reaped
  std::size_t running_ = 0;
  sigset_t earlier_mask_{};
  Descriptor signals_;
  std::optional<Int> stop_at_ns_;
  std::optional<Int> kill_at_ns_;
  std::optional<Failure> failure_;
  int interruption_ = 0;
  int highest_status_ = 0;
};

/// `ended with status 255`, `was killed by signal 9 (Killed)`.
[[nodiscard]] std::string describe_ending(int wait_status);

}  // namespace parlance::transport::sockets
