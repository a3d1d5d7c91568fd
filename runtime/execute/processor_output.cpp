// OUTPUTS, LOGS and the writing of cells, for all of which the clock stops.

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

void Processor::log_after_making_room(const FixedColumn& column, double value) {
  columns_[column.id] =
      &progress_.log->add_constant({column.id, column.aggregate, column.heading, column.percentile}, value);
}

void Processor::log(std::uint32_t id, Aggregate aggregate, std::string_view heading, double percentile, double value) {
  progress_.log->add({id, aggregate, heading, percentile}, value);
}

void Processor::write_cells(void (log::ProcessorLog::*write)()) {
  const Int now = log::now_nanoseconds();
  try {
    const std::lock_guard guard(progress_.lock);
    ((*progress_.log).*write)();
    ending_.pass_on_log_warnings();
  } catch (const log::ColumnError& error) {
    for (const ColumnSite& column : program_.columns) {
      if (column.table == tables_ended_ && column.column == error.column_id()) {
        throw ErrorAt(column.site, error.what());
      }
    }
    throw;
  }
  counters_.clock_origin += log::now_nanoseconds() - now;
}

}  // namespace parlance::execute
