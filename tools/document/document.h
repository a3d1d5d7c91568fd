#pragma once

// The program document of gui-schemas/program.schema.json: a program as fields that the studio's page can edit.

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "compiler/source/source_file.h"

namespace parlance::syntax {
struct Program;  // compiler/syntax/ast.h
}  // namespace parlance::syntax

namespace parlance::document {

/// `file` parsed as `program` without errors.
[[nodiscard]] nlohmann::json read(const source::SourceFile& file, const syntax::Program& program);

/// Text that reads as the document again. Throws Error, with a message for the user, if there is none.
[[nodiscard]] std::string write(const nlohmann::json& document);

}  // namespace parlance::document
