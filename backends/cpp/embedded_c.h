#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/cpp/cpp_text.h"
#include "compiler/ir/compile.h"

namespace parlance::backends::cpp {

/// Gathers a program's embedded code into a C file, with a function for each BACKEND EXECUTES.
class EmbeddedC {
 public:
  explicit EmbeddedC(const ir::Compilation& compilation) : compilation_(compilation) {}

  /// Returns the name of a function that takes the values of the expression items as `const double*`.
  std::string add_block(const ir::Execute& execute, SiteId site);

  [[nodiscard]] bool empty() const { return functions_.empty() && compilation_.program->declarations.empty(); }

  /// A parameter's name in C.
  [[nodiscard]] std::string variable_of(const ir::Parameter& parameter) const;

  /// What the C++ needs to know of the C.
  [[nodiscard]] Lines declarations() const;
  [[nodiscard]] std::string text(bool with_mpi) const;

 private:
  [[nodiscard]] std::string line_directive(SiteId site) const;

  const ir::Compilation& compilation_;
  std::vector<std::string> functions_;
  std::string definitions_;
};

/// Whether the embedded code mentions one of MPI's names or its header. What it includes is not read.
[[nodiscard]] bool embeds_mpi(const ir::Program& program);

/// Replaces each `[MESSAGE BUFFER x]` by the call that finds the buffer.
[[nodiscard]] std::string expand_buffer_notation(std::string_view code);

}  // namespace parlance::backends::cpp
