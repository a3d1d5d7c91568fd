#pragma once

#include "compiler/analysis/expressions.h"

namespace parlance::analysis {

/// Checks the header but for its patterns, and binds the parameters for good.
void check_declarations(const syntax::Program& program, Scopes& scopes, ExpressionChecker& expressions,
                        source::Reporter& reporter);

/// Embedded C sees each parameter as `var_NAME`, which counts as a use.
void note_parameters_in_code(std::string_view code, Scopes& scopes);

/// Gives options to the parameters that --lenient has implied.
[[nodiscard]] std::vector<ImpliedParameter> name_implied_parameters(const syntax::Program& program,
                                                                    const Scopes& scopes, source::Reporter& reporter);

}  // namespace parlance::analysis
