#pragma once

#include <functional>
#include <optional>
#include <thread>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::execute {

/// A thread that sleeps until a signal arrives or the time is up. Finishing a log is far more than a signal handler may
/// do, and the main thread may be stuck in the transport. There is one in a process.
class Watcher {
 public:
  struct Reactions {
    std::function<void(int signal, bool from_parent)> on_signal;
    std::function<void()> on_timeout;
  };

  /// Traps the signals that would end the process, apart from `untrapped`.
  Watcher(const std::vector<int>& untrapped, std::optional<Int> timeout_ns, Reactions reactions);
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  /// Those that are left alone, with or without being asked for.
  [[nodiscard]] const std::vector<int>& untrapped() const { return untrapped_; }

  /// Ends the process as the signal would have.
  [[noreturn]] static void die_of(int signal);

 private:
  void watch(std::optional<Int> deadline_ns) const;

  Reactions reactions_;
  std::vector<int> trapped_;
  std::vector<int> untrapped_;
  std::thread thread_;
};

}  // namespace parlance::execute
