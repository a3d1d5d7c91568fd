#pragma once

#include <chrono>
#include <csignal>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "backends/interpret/interpreter.h"

namespace parlance::interpret {

/// The user's side of one or more simulations: a progress bar on a terminal, Ctrl-C, standard output and the faults.
/// There is one at a time.
class Session {
 public:
  Session(const ir::Compilation& compilation, const std::vector<int>& untrapped_signals = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// `label` stands before the bar. Warns, once, that embedded code is not run.
  [[nodiscard]] Outcome run(Setup setup, TimingModel& model, std::string label = "simulating");
  [[nodiscard]] Outcome run(Setup setup, Network& network, std::string label = "simulating");

  /// A line for standard output, which is written within a few milliseconds. Throws Error if that fails.
  void print_line(std::string_view line);

  /// Once, however many runs give the same text.
  void warn(const std::string& text);

  /// Prints the faults, or how far an interrupted run got. Returns the exit status: 0, 1, or 128 + the signal.
  int report(const Outcome& outcome);

  /// For a log's epilogue: why the run did not finish, if it did not.
  [[nodiscard]] static std::optional<std::string> abort_message(const Outcome& outcome);

 private:
  using Clock = std::chrono::steady_clock;

  template <typename Timing>
  Outcome run_with(Setup setup, Timing& timing, std::string label);
  void on_progress(const Progress& progress);
  void flush();
  void clear_bar();

  const ir::Compilation& compilation_;
  std::map<int, struct sigaction> earlier_handlers_;
  std::set<std::string> warned_;
  std::string label_;
  std::string unwritten_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_drawing_;
  bool shows_bar_ = false;
  bool has_run_ = false;
};

}  // namespace parlance::interpret
