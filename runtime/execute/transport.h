#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/execute/code.h"
#include "runtime/log/entry.h"
#include "runtime/log/system_facts.h"
#include "runtime/values/options.h"

namespace parlance::execute {

class Processor;

/// Moves bytes between processors. These are the calls made off the clock; those on it are bound at compile time, in
/// the transport's own instance of `dispatch`.
class Transport {
 public:
  virtual ~Transport() = default;

  /// For the log: `c_mpi (C++ + MPI)`.
  [[nodiscard]] virtual std::string backend_name() const = 0;

  /// What it adds to the program's command line.
  [[nodiscard]] virtual std::vector<values::Option> options() const { return {}; }

  /// Takes a value for each of `options`, or throws Error. After a bad command line, `start` is the next call.
  virtual void configure(std::span<const values::OptionValue> /*values*/) {}

  /// For a transport that starts its own tasks, while the process has one thread. Returns nothing in a task, and the
  /// job's exit status in a process that only started tasks.
  virtual std::optional<int> launch(const std::vector<std::string>& /*command_line*/) { return std::nullopt; }

  /// Joins the other processors.
  virtual void start(int& argc, char**& argv) = 0;

  /// Throws Error if the launcher started other processes than those that have joined.
  virtual void check_launch() const = 0;

  /// Before `start`: what the launcher says that this processor's number is; 0 if it does not say.
  [[nodiscard]] virtual Int launched_as() const = 0;

  [[nodiscard]] virtual Int processor() const = 0;
  [[nodiscard]] virtual Int size() const = 0;
  [[nodiscard]] virtual Int largest_tag() const = 0;
  [[nodiscard]] virtual log::Entries option_entries() const { return {}; }
  [[nodiscard]] virtual log::Entries prologue_entries() const = 0;
  [[nodiscard]] virtual log::Entries epilogue_entries() const = 0;

  // All processors make these together. They never meet the program's own messages.
  virtual void barrier() = 0;
  virtual Int minimum(Int value) = 0;
  virtual void sum(std::span<std::uint64_t> values) = 0;
  virtual std::string broadcast(std::string text, Int root) = 0;
  virtual std::vector<std::string> gather(std::string_view text) = 0;

  /// The same for processor 0 alone; the others get nothing.
  virtual std::vector<std::string> gather_at_first(std::string_view text) {
    std::vector<std::string> texts = gather(text);
    texts.resize(processor() == 0 ? texts.size() : 0);
    return texts;
  }

  /// Also made together. A text that is equal for the processors of one host, and only for those.
  virtual std::string host_identity() { return log::host_name(); }

  /// What a reduction without USING combines with: one of kReductionOperators.
  [[nodiscard]] virtual std::string_view default_operator() const { return "MPI_SUM"; }

  /// Shows the whole plan before `prepare`, unless some processor's is too large to hold.
  virtual void preview(const plan::Piece& /*plan*/) {}

  /// Also made together, so it may throw Error only on all processors or after it has last communicated.
  virtual void prepare(const plan::Needs& needs) = 0;

  // These are local, and do whatever would otherwise cost time during the run.
  virtual void prepare_message(Int size) = 0;
  virtual void prepare_collective(ReadyCollective& collective) = 0;

  /// Runs code up to its kStop.
  virtual void run(Processor& processor, Instruction* code) = 0;

  /// Leaves, together with the others.
  virtual void finish() = 0;

  /// False if another task is known to have told the user why the job ends. Called on any thread.
  virtual bool claim_report() { return true; }

  /// Ends the whole job with status 1, without the others' help.
  [[noreturn]] virtual void abort() = 0;
};

}  // namespace parlance::execute
