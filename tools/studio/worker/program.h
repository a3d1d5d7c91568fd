#pragma once

#include <span>

#include "compiler/ir/compile.h"
#include "compiler/source/utf16.h"
#include "tools/studio/fields.h"

namespace parlance::studio {

/// The `text` of a request, compiled, with its positions as the page counts them.
class Program {
 public:
  explicit Program(const Fields& fields);

  [[nodiscard]] const ir::Compilation& compilation() const { return compilation_; }

  /// Throws a Failure that gives the first error, unless there is none.
  void require_no_errors() const;

  /// The same for syntax errors.
  [[nodiscard]] const syntax::Program& parsed() const;

  [[nodiscard]] std::uint32_t units_before(std::uint32_t byte) const { return offsets_.units_before(byte); }

  /// The request's `at`, in bytes.
  [[nodiscard]] std::uint32_t cursor(const Fields& fields) const;

  [[nodiscard]] Json span_json(source::Span span) const;
  [[nodiscard]] Json diagnostics_json(std::span<const source::Diagnostic> diagnostics) const;

 private:
  ir::Compilation compilation_;
  source::Utf16Offsets offsets_;
};

}  // namespace parlance::studio
