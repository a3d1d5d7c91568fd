#pragma once

#include <string>
#include <vector>

namespace parlance::test {

/// A program that draws exactly one diagnostic.
struct DiagnosticCase {
  std::string kind;
  std::string source;  ///< with an @ where the caret belongs
  std::string says;    ///< part of the message or the fix
  bool lenient = false;
};

[[nodiscard]] std::vector<DiagnosticCase> diagnostic_cases();

}  // namespace parlance::test
