#pragma once

#include <functional>
#include <optional>

#include "runtime/execute/program.h"
#include "runtime/execute/transport.h"
#include "runtime/plan/ledger.h"
#include "runtime/values/error.h"

namespace parlance::execute {

/// Plans the program again, keeping each call of that group. It may replace the first ledger.
using Transcriber = std::function<const plan::Ledger&(plan::GroupId)>;

/// Finds the first collective call on which the members of some group differ. All processors call this together, and
/// one of those that make the call gets the answer. If they agree it costs one sum.
[[nodiscard]] std::optional<ErrorAt> find_disagreement(Transport& transport, const Program& program,
                                                       const plan::Needs& needs, const plan::Ledger& ledger,
                                                       const Transcriber& transcribe);

}  // namespace parlance::execute
