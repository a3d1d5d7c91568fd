#pragma once

#include <atomic>
#include <variant>

#include "runtime/transport/sockets/briefing.h"
#include "runtime/transport/sockets/dialing.h"

namespace parlance::transport::sockets {

/// What a task has from the process that forked it, beside its settings.
struct Inheritance {
  std::optional<Listener> listener;        ///< task 0's
  std::atomic<pid_t>* reporter = nullptr;  ///< shared: the first process to say why the job ends

  /// Whether this process is that one.
  [[nodiscard]] bool claim_report() const;
};

/// Task 0's. Throws Error if it is taken, or if task 0 could not hold a connection to every task.
[[nodiscard]] Listener listen_as_coordinator(const Settings& settings, const Address& address);

/// Forks all tasks, or those of the briefing. In each it completes `settings` and returns; in the first process it
/// returns the exit status once they have ended. Throws Error.
[[nodiscard]] std::variant<Inheritance, int> launch_here(Settings& settings, const std::optional<Briefing>& briefing,
                                                         const std::string& name);

}  // namespace parlance::transport::sockets
