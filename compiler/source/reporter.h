#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/diagnostic_kinds.h"

namespace parlance::source {

/// Collects the diagnostics of all passes over one file, up to a number that somebody might read.
class Reporter {
 public:
  static constexpr std::size_t kMaxErrors = 20;
  static constexpr std::size_t kMaxWarnings = 100;

  /// Adds detail to the diagnostic just reported. Valid until the next one.
  class Details {
   public:
    Details(const SourceFile& file, Diagnostic* diagnostic) : file_(&file), diagnostic_(diagnostic) {}

    /// An empty text is no fix.
    Details& fix(std::string text);
    Details& label(Span span, std::string message);

   private:
    const SourceFile* file_;
    Diagnostic* diagnostic_;  ///< null if it was one too many
  };

  explicit Reporter(const SourceFile& file) : file_(&file) {}

  Details report(const Kind& kind, Span span, std::string message);

  [[nodiscard]] const SourceFile& file() const { return *file_; }
  [[nodiscard]] bool has_errors() const { return errors_ > 0; }

  /// Further errors would be dropped, so a pass may stop.
  [[nodiscard]] bool is_full() const { return errors_ > kMaxErrors; }

  /// What the user wrote at `span`, for a message.
  [[nodiscard]] std::string quote(Span span) const;

  /// In source order, and then a last word if any were dropped.
  [[nodiscard]] std::vector<Diagnostic> finish() &&;

 private:
  const SourceFile* file_;
  std::vector<Diagnostic> diagnostics_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
};

/// On one line, and cut short if it is very long.
[[nodiscard]] std::string abbreviate(std::string_view text);

}  // namespace parlance::source
