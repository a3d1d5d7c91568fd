#pragma once

// What results and logs say of the platform that they came from.

#include "runtime/log/entry.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/platform.h"

namespace parlance::cli {

/// Adds `model`, and for a machine `machine`, `topology`, `figures`, `assumed`, `collectives` and `left_out`.
void describe(const Platform& platform, Json& document);

// The rest need a timed platform.

/// Indented lines for a summary. `shape` stands for the platform's own.
[[nodiscard]] std::string platform_text(const Platform& platform, const std::string& shape);

/// Why the prediction is only that: the assumed figures, and what the models leave out.
[[nodiscard]] std::string caveats_text(const Platform& platform);

/// All that is needed to simulate the same again.
[[nodiscard]] log::Entries log_entries(const Platform& platform);

}  // namespace parlance::cli
