#pragma once

#include "tools/parlance/json_output.h"

namespace parlance::cli {

/// `sim --sweep`. Fills the document, or prints a table if JSON is not wanted. Throws UsageError and Error.
int sweep(const SimOptions& options, Json& document);

}  // namespace parlance::cli
