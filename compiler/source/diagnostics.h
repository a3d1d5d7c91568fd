#pragma once

// A diagnostic is data: a terminal, a JSON document and an editor each show it in their own way.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/source_file.h"
#include "runtime/values/kinds.h"

namespace parlance::source {

enum class Severity : std::uint8_t { kError, kWarning };

/// "error" or "warning"
[[nodiscard]] std::string_view name_of(Severity severity);

/// Another place that explains the fault.
struct Label {
  Location location;
  std::string message;
};

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string kind;  ///< stable, for scripts: "unknown-variable"
  std::string message;
  Location location;
  std::optional<std::string> fix;  ///< what to write instead, as a phrase
  std::vector<Label> labels;
};

/// For backends: a diagnostic that points at the first word of the statement or declaration at `site`.
[[nodiscard]] Diagnostic diagnostic_at(const SourceFile& file, const Site& site, Severity severity, std::string kind,
                                       std::string message, std::optional<std::string> fix = std::nullopt);

/// `FILE:LINE:COLUMN: error: message`, the line, a caret, the fix and the labels, ending in LF.
/// Long lines are cut down to the part that matters, and nothing in the result can drive a terminal but its colours.
[[nodiscard]] std::string render(const Diagnostic& diagnostic, const SourceFile& file, bool colour);

}  // namespace parlance::source
