#pragma once

#include <string>

#include "compiler/source/source_file.h"

namespace parlance::syntax {
struct Program;  // compiler/syntax/ast.h
}  // namespace parlance::syntax

namespace parlance::format {

/// The canonical layout of a file that parsed as `program` without errors. Only blanks between tokens change.
[[nodiscard]] std::string lay_out(const source::SourceFile& file, const syntax::Program& program);

}  // namespace parlance::format
