#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/entry.h"
#include "runtime/log/run_description.h"
#include "runtime/log/system_facts.h"
#include "runtime/log/table.h"
#include "runtime/log/verdict.h"
#include "runtime/values/kinds.h"

namespace parlance::log {

/// One processor's log. It takes no lock and handles no signal. Whatever writes throws Error, naming the file, if the
/// write fails. A log that is destroyed before finish() reads as that of a killed process.
class ProcessorLog {
 public:
  /// Expands the comments, creates the file and writes the prologue. Refers only to `run.expectations` later.
  /// Where the template or NCPTL_LOG_ONLY says that there is no file, everything else works all the same.
  ProcessorLog(const RunDescription& run, const SystemFacts& facts, std::string_view file_template, Int processor);
  ProcessorLog(ProcessorLog&&) noexcept;
  ProcessorLog& operator=(ProcessorLog&&) noexcept;
  ~ProcessorLog();

  /// Throws ColumnError if the heading or the rank is not that of the column's first value in this table.
  void add(const ColumnSpec& spec, double value) { table_.add(spec, value); }

  /// The cheap add(), for a heading and a rank that are constants. The buffer lasts as long as the table.
  values::ValueBuffer& add_constant(const ColumnSpec& spec, double value) { return table_.add_constant(spec, value); }

  /// `id` is an index into the run's expectations. Throws ErrorAt.
  void expect(std::uint32_t id, const Observation& observation);

  /// Both have the new cells in the file when they return. If an aggregate is undefined they throw ColumnError, or
  /// ErrorAt for an expectation's.
  void compute_aggregates();
  void end_table();

  /// A table that looks across tasks ends in these three steps instead, which throw the same. Every processor makes a
  /// share; any one combines all of them, in the order of the processors; every processor takes the result.
  [[nodiscard]] std::string share_table();
  [[nodiscard]] std::string combine_tables(std::span<const std::string> shares) const;
  void end_shared_table(std::string_view combined);

  /// For whoever combines the cells itself: those of `extras` that are this processor's go into the open table.
  void add_extras(std::span<const ExtraColumns> extras);

  /// The same three steps before finish(), in a program with expectations. The last is true if all of them passed.
  [[nodiscard]] std::string share_verdicts() const;
  [[nodiscard]] std::string combine_verdicts(std::span<const std::string> shares) const;
  [[nodiscard]] bool take_verdicts(std::string_view combined);

  /// For standard error: the whole run's after take_verdicts(), and until then this processor's failures so far.
  [[nodiscard]] std::string complaints() const;

  /// At each test of a loop that repeats until a median is known.
  [[nodiscard]] Vote vote() { return table_.vote(); }
  void end_until(const UntilEnd& end);

  /// Call it after each LOGS statement, with a recent reading of now_nanoseconds(). True if it wrote.
  bool checkpoint_if_due(Int now_ns) {
    if (now_ns < next_checkpoint_ns_) [[likely]] {
      return false;
    }
    checkpoint(now_ns);
    return true;
  }

  /// THE VALUE OF: empty for an unknown key. The view lasts as long as the log.
  [[nodiscard]] std::string_view value_of(std::string_view key) const;

  /// Adds a warning to the epilogue. False if that text is there already.
  bool warn(std::string_view text);

  /// The warnings that the log itself has raised since the last call, for standard error; they are in the log already.
  /// Call it after compute_aggregates(), end_table() and finish().
  [[nodiscard]] std::vector<std::string> take_new_warnings();

  /// Writes what it can of the open table, then the epilogue, and closes the file. A second call does nothing.
  void finish(const std::optional<std::string>& abort_message = std::nullopt, const Entries& epilogue_entries = {});

  /// The file's name; `-` for standard output; empty if the log is discarded.
  [[nodiscard]] const std::string& path() const;

 private:
  struct State;

  void checkpoint(Int now_ns);
  void collect_warnings();
  void write_table();
  [[nodiscard]] std::vector<Verdict> own_verdicts() const;

  Table table_;
  Int next_checkpoint_ns_ = 0;
  std::unique_ptr<State> state_;
};

}  // namespace parlance::log
