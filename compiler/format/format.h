#pragma once

#include <string>
#include <vector>

#include "compiler/source/source_file.h"

namespace parlance::syntax {
struct Program;  // compiler/syntax/ast.h
}  // namespace parlance::syntax

namespace parlance::format {

/// The canonical layout of a file that parsed as `program` without errors. Only blanks between tokens change, except
/// that a token which belongs at the end of a line, such as THEN, moves in front of any comments before it.
[[nodiscard]] std::string lay_out(const source::SourceFile& file, const syntax::Program& program);

/// Each from its `#` to its last visible character.
[[nodiscard]] std::vector<std::string> comments_of(const source::SourceFile& file);

/// Whether the two have the same tokens, spelled alike, and the same comments.
[[nodiscard]] bool differ_only_in_layout(const source::SourceFile& one, const source::SourceFile& other);

}  // namespace parlance::format
