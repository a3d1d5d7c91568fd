// OUTPUTS, LOGS, EXPECTS and the writing of cells, for all of which the clock stops.

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "runtime/execute/processor.h"
#include "runtime/execute/report.h"
#include "runtime/values/text.h"

namespace parlance::execute {
namespace {

log::ColumnSpec spec_of(const plan::Moment::Column& column) {
  return {column.id,     column.aggregate,  column.heading,        column.percentile,
          column.across, column.is_watched, column.rank_is_decimal};
}

}  // namespace

void Processor::warn_of_refill() {
  if (!warned_of_refill_) {
    warned_of_refill_ = true;
    warnings_.push_back("the time read at " + position_of(program_, progress_.instruction.load()->site) + " by " +
                        ending_.noun() + " " + std::to_string(number_) +
                        " spans a pause to refill the plan; the clock was stopped, but waits for other tasks and cold "
                        "caches may add to it");
  }
}

void Processor::pass_on_warnings() {
  const std::lock_guard guard(progress_.lock);
  for (const std::string& text : warnings_) {
    ending_.warn(text);
  }
  warnings_.clear();
}

void Processor::log_at(Int now, const Instruction* instruction) {
  enter(instruction);
  elapsed_nanoseconds_ = now - counters_.clock_origin;
  {
    const std::lock_guard guard(progress_.lock);
    call(*std::get_if<plan::Perform>(&instruction->operation->kind));
    progress_.log->checkpoint_if_due(now);
  }
  tell_warnings();
  counters_.clock_origin += log::now_nanoseconds() - now;
}

void Processor::output(const plan::Perform& perform) {
  if (suppressed_ > 0) {
    return;
  }
  const Int now = log::now_nanoseconds();
  elapsed_nanoseconds_ = now - counters_.clock_origin;
  line_.clear();
  call(perform);
  line_ += '\n';
  // Whatever embedded code has printed comes first.
  if (std::fflush(stdout) != 0 || !write_whole(STDOUT_FILENO, line_)) {
    throw Error(std::string("cannot write to standard output: ") + std::strerror(errno));
  }
  tell_warnings();
  counters_.clock_origin += log::now_nanoseconds() - now;
}

void Processor::print(double value) { line_ += values::format_number(value); }

void Processor::forget_columns() {
  // A sentence's columns are listed together, and their ids count from 0.
  const auto table = std::ranges::equal_range(program_.columns, tables_ended_, {}, &ColumnSite::table);
  columns_.assign(table.size(), &unreached_column_);
  column_buffers_ = columns_.data();
}

void Processor::log_after_making_room(const Column& column, double value) {
  columns_[column.id] = &progress_.log->add_constant(spec_of(column), value);
}

void Processor::log_any(const Column& column, double value) { progress_.log->add(spec_of(column), value); }

void Processor::expect(std::uint32_t id, const Expected& expected, std::initializer_list<Int> variables) {
  progress_.log->expect(id, {expected.value, expected.bound, expected.tolerance, expected.percentile, variables});
}

void Processor::with_log(const std::function<void(log::ProcessorLog&)>& work) {
  try {
    const std::lock_guard guard(progress_.lock);
    work(*progress_.log);
    ending_.pass_on_log_warnings();
  } catch (const log::ColumnError& error) {
    for (const ColumnSite& column : program_.columns) {
      if (column.table == tables_ended_ && column.column == error.column_id()) {
        throw ErrorAt(column.site, error.what());
      }
    }
    throw;
  }
}

void Processor::write_cells(void (log::ProcessorLog::*write)()) {
  const Int now = log::now_nanoseconds();
  with_log(write);
  counters_.clock_origin += log::now_nanoseconds() - now;
}

// The lock is never held while waiting for others, so that a signal or the timeout can still finish the log.
void Processor::end_shared_table() {
  const Int now = log::now_nanoseconds();
  std::string text;
  with_log([&](log::ProcessorLog& log) { text = log.share_table(); });
  const std::vector<std::string> shares = transport_.gather_at_first(text);
  with_log([&](log::ProcessorLog& log) { text = number_ == 0 ? log.combine_tables(shares) : ""; });
  text = transport_.broadcast(std::move(text), 0);
  with_log([&](log::ProcessorLog& log) { log.end_shared_table(text); });
  // One processor has more to write than the others, who must not be charged for waiting for it.
  transport_.barrier();
  counters_.clock_origin += log::now_nanoseconds() - now;
}

bool Processor::pool_verdicts() {
  progress_.phase = "done, and waiting for the other tasks' verdicts";
  std::string text;
  with_log([&](log::ProcessorLog& log) { text = log.share_verdicts(); });
  const std::vector<std::string> shares = transport_.gather_at_first(text);
  with_log([&](log::ProcessorLog& log) { text = number_ == 0 ? log.combine_verdicts(shares) : ""; });
  text = transport_.broadcast(std::move(text), 0);
  bool all_passed = false;
  with_log([&](log::ProcessorLog& log) {
    all_passed = log.take_verdicts(text);
    progress_.is_judged = true;
    if (number_ == 0) {
      write_whole(STDERR_FILENO, log.complaints());
    }
  });
  return all_passed;
}

}  // namespace parlance::execute
