#pragma once

// Takes a file apart into the logs of single processors, whether it holds one, several in a row, or merged ones.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "runtime/values/kinds.h"
#include "tools/results/faults.h"

namespace parlance::results {

/// One processor's log, as it wrote it. The views last only as long as the visit.
struct LogText {
  std::string_view file;
  std::string_view text;
  std::size_t first_line = 1;
  std::span<const std::uint32_t> merged_lines;  ///< if it was merged: where each line stands, from 0 at `first_line`
  bool is_concatenated = false;

  [[nodiscard]] bool is_merged() const { return !merged_lines.empty(); }

  /// `FILE, line N`, for a line of this log counted from 1.
  [[nodiscard]] std::string place(std::size_t line) const;

  void report(const Faults& faults, const Warn& warn) const;
};

/// `text` is decoded. The logs come in the file's order, and those that were merged by processor.
void for_each_log(std::string_view text, const std::string& file, const Warn& warn,
                  const std::function<void(const LogText&)>& visit);

/// The line of `=` above and below a banner.
[[nodiscard]] std::string banner_rule(std::string_view banner);

/// The number on a line that gives the log's processor, in the spelling of any release.
[[nodiscard]] std::optional<Int> processor_on(std::string_view line);

}  // namespace parlance::results
