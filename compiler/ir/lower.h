#pragma once

#include "compiler/analysis/resolution.h"
#include "compiler/ir/program.h"

namespace parlance::ir {

/// Needs a program that was analyzed without error, and cannot fail. Units, defaults and inherited attributes are
/// written out, so backends never handle one.
[[nodiscard]] Program lower(const syntax::Program& program, const analysis::Resolution& resolution,
                            const source::SourceFile& file);

}  // namespace parlance::ir
