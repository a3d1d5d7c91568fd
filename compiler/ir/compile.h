#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/program.h"
#include "compiler/source/diagnostics.h"

namespace parlance::syntax {
struct Program;  // compiler/syntax/ast.h
}  // namespace parlance::syntax

namespace parlance::ir {

using source::kMaxSourceBytes;

struct CompileOptions {
  bool lenient = false;  ///< a variable that is not in scope becomes a parameter with default 0
};

struct Compilation {
  source::SourceFile file;
  std::shared_ptr<const syntax::Program> ast;   ///< as written; null after a syntax error
  std::optional<Program> program;               ///< absent after any error
  std::vector<source::Diagnostic> diagnostics;  ///< in source order
};

/// The whole front end: the bytes of a file called `name` in, the IR out. Bad input gives diagnostics, never an
/// exception.
[[nodiscard]] Compilation compile(std::string name, std::string_view raw_bytes, CompileOptions options = {});

}  // namespace parlance::ir
