#pragma once

#include <string_view>

#include "runtime/log/expectation.h"
#include "runtime/log/table.h"
#include "runtime/plan/task_set.h"
#include "runtime/values/data_files.h"

namespace parlance::interpret {

/// Takes what a program prints and logs. Any method may throw Error.
class Scribe {
 public:
  virtual ~Scribe() = default;

  /// While planning. False if `keeps_log_of` will be, whoever turns out to log.
  [[nodiscard]] virtual bool may_keep_log_of(Int processor) = 0;

  /// After planning has succeeded, with at least those of these that will log a value, and the files that planning
  /// read.
  virtual void begin(const plan::TaskSet& loggers, values::DataFiles& files) = 0;

  /// A line without its end.
  virtual void output(std::string_view line) = 0;

  /// If not, that processor's LOGS are not computed at all, and it gets none of the next three calls.
  [[nodiscard]] virtual bool keeps_log_of(Int processor) const = 0;
  virtual void log(Int processor, const log::ColumnSpec& column, double value) = 0;
  virtual void compute_aggregates(Int processor) = 0;
  virtual void end_table(Int processor) = 0;

  /// In place of every `end_table` of a sentence that looks across tasks: once, when all processors have reached its
  /// end and none has gone on.
  virtual void end_shared_table() {}

  /// If not, EXPECTS are not computed. If so, `keeps_log_of` is true of every processor in a program that has one.
  [[nodiscard]] virtual bool judges() const { return false; }
  virtual void expect(Int /*processor*/, std::uint32_t /*id*/, const log::Observation& /*observation*/) {}

  /// Once for all processors, unless the loop was suppressed.
  virtual void end_until(const log::UntilEnd& /*end*/) {}

  /// THE VALUE OF
  [[nodiscard]] virtual std::string value_of(Int processor, std::string_view key) = 0;
  virtual void warn(const std::string& text) = 0;
};

}  // namespace parlance::interpret
