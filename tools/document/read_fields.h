#pragma once

#include <nlohmann/json.hpp>

#include "compiler/syntax/ast.h"
#include "tools/document/passage.h"

namespace parlance::document {

using Json = nlohmann::json;

/// The kind and the fields, without bodies, comments or text. The kind is "text" if fields cannot say all of it.
[[nodiscard]] Json fields_of(const syntax::Statement& statement, const Passage& passage);
[[nodiscard]] Json fields_of(const syntax::Declaration& declaration, const Passage& passage);

}  // namespace parlance::document
