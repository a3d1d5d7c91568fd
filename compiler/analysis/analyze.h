#pragma once

#include "compiler/analysis/resolution.h"
#include "compiler/source/reporter.h"

namespace parlance::analysis {

/// Resolves every name and makes every check that needs no values. With `lenient`, a variable that is not in scope
/// becomes a parameter. The result points into `program`, and is complete only if no error was reported.
[[nodiscard]] Resolution analyze(const syntax::Program& program, bool lenient, source::Reporter& reporter);

}  // namespace parlance::analysis
