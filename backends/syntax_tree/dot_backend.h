#pragma once

#include <memory>

#include "backends/api/backend.h"

namespace parlance::syntax_tree {

/// `dot_ast`.
[[nodiscard]] std::unique_ptr<backends::Backend> make_backend();

}  // namespace parlance::syntax_tree
