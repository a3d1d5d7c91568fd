#pragma once

#include "compiler/ir/program.h"

namespace parlance::backends {

/// Whether a column's percentile was written with a decimal, and so keeps its decimals in the log's label.
[[nodiscard]] bool has_decimal_rank(const ir::Column& column);

}  // namespace parlance::backends
