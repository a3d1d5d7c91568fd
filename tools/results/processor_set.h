#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::results {

/// Processors as logs and options list them: `0,16-20`.
class ProcessorSet {
 public:
  struct Range {
    Int first = 0;
    Int last = 0;
  };

  /// Nothing if the text is not such a list. Its ranges may come in any order, and overlap.
  [[nodiscard]] static std::optional<ProcessorSet> parse(std::string_view text);

  /// The range must not start below an earlier one.
  void append(Range range);
  void append(Int processor) { append({processor, processor}); }

  [[nodiscard]] bool contains(Int processor) const;
  [[nodiscard]] bool empty() const { return ranges_.empty(); }
  [[nodiscard]] std::span<const Range> ranges() const { return ranges_; }
  [[nodiscard]] ProcessorSet without(const ProcessorSet& others) const;

  /// As in a log: three or more in a row become `a-b`.
  [[nodiscard]] std::string text() const;

  /// For a message: `processor 3` or `processors 0,2-5`, abridged if it is long.
  [[nodiscard]] std::string phrase() const;

 private:
  std::vector<Range> ranges_;  ///< ascending, with a gap between any two
};

/// Nothing unless the text is all digits, and small enough to count processors.
[[nodiscard]] std::optional<Int> processor_number(std::string_view text);

}  // namespace parlance::results
