#pragma once

// The command lines in a log, as words. Nothing in them is expanded.

#include <span>
#include <string>
#include <string_view>

#include "compiler/ir/program.h"
#include "support/process.h"
#include "tools/results/log_reader.h"

namespace parlance::reproduce {

using support::Words;

/// Splits at spaces, but for those after a `\` or between single quotes.
[[nodiscard]] Words recorded_words(std::string_view text);

/// The options that the program was started with.
class RecordedCommand {
 public:
  RecordedCommand(const results::Log& log, std::span<const ir::Parameter> parameters, bool is_interpreted);

  /// False if the log has no command line, or one that may have been cut.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

  /// Each value that it was given, in order.
  [[nodiscard]] Words values_of(const ir::Parameter& parameter) const;

  /// The same for an option of the backend, whose long name the program may have taken.
  [[nodiscard]] Words values_of(std::string_view long_name, char short_name = 0) const;

  /// What coNCePTuaL's driver or `parlance sim` was given as the program; empty if there is none.
  [[nodiscard]] const std::string& program_file() const { return program_file_; }

 private:
  [[nodiscard]] Words values_under(const std::string& long_name, const std::string& short_name) const;

  std::span<const ir::Parameter> parameters_;
  log::Entries given_;
  std::string program_file_;
  bool is_whole_ = false;
};

}  // namespace parlance::reproduce
