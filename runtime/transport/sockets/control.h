#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "runtime/transport/sockets/coordinator.h"

namespace parlance::transport::sockets {

/// A task's link with the coordinator, for all that is settled off the clock. When another task fails or is lost, this
/// ends the process from the switchboard's thread.
class Control {
 public:
  /// Returns when all tasks have joined. Task 0 brings the listener at which the others call. `likeness` must be the
  /// same in all. Throws Error.
  Control(const Settings& settings, std::optional<Listener> listener, const std::string& likeness);

  /// This task's host, as messages name it.
  [[nodiscard]] const std::string& host() const { return host_; }

  /// The address from which this task reaches the coordinator.
  [[nodiscard]] const std::string& local_host() const { return local_host_; }

  /// From now on, waiting for an answer is done by `wait`, which returns when the descriptor can be read.
  void wait_with(std::function<void(int descriptor)> wait) { wait_ = std::move(wait); }

  /// For a `wait` that sleeps on something else: `call` follows each answer, on the switchboard's thread.
  void after_each_answer(std::function<void()> call);

  // All tasks make these together.
  std::string ask(Topic topic, std::string_view question = {});
  Int minimum(Int value);
  void sum(std::span<std::uint64_t> values);
  std::vector<std::string> gather(std::string_view text);
  std::map<std::int32_t, std::string> deliver(const std::map<std::int32_t, std::string>& letters);

  /// Also made together. Takes a step, and returns whether it worked on all tasks; where it threw, this throws too.
  bool works_everywhere(const std::function<void()>& step);

  /// Takes calls there too, until `stop_answering`.
  void answer(Listener listener) { switchboard_.answer(std::move(listener)); }

  void drop_strangers() { switchboard_.drop_strangers(); }

  /// Returns the data connections that other tasks have made, by caller.
  std::map<std::int32_t, Descriptor> stop_answering();

  /// Ends the run if this idle connection to `peer` breaks.
  void watch(Descriptor socket, std::int32_t peer);
  void name_host_of(std::int32_t peer, const std::string& host);

  /// The coordinator ends the run, unless all tasks have finished.
  void report_missing(std::int32_t peer, const std::string& why);

  /// Ends the run because a data connection has broken.
  [[noreturn]] void miss(std::int32_t peer, const std::string& why);

  /// Returns when the others have been told of this task's run error.
  void confess();

 private:
  void on_call(const Call& call, Descriptor socket);
  void on_message(std::string_view message);
  void tell(Topic topic, std::string_view rest);
  [[nodiscard]] std::string name_of(std::int32_t peer);
  [[nodiscard]] bool await_answer(int milliseconds) const;

  const Settings& settings_;
  std::string host_;
  std::string local_host_;
  Descriptor bell_;  ///< rung for an answer
  std::function<void(int descriptor)> wait_;
  std::atomic<bool> is_finishing_ = false;
  std::atomic<bool> is_finished_ = false;
  std::atomic<bool> has_verdict_ = false;
  std::mutex mutex_;  ///< for the next four
  std::string answer_;
  std::function<void()> after_answer_;
  std::map<std::int32_t, Descriptor> callers_;
  std::map<std::int32_t, std::string> hosts_;
  std::optional<Coordinator> coordinator_;
  Switchboard::LineId line_ = 0;
  Switchboard switchboard_;  ///< last, so that its thread ends first
};

}  // namespace parlance::transport::sockets
