#pragma once

// Whether a call has the right number of arguments and may stand where it does. The arguments are not looked into.

#include "compiler/analysis/expressions.h"

namespace parlance::analysis {

void check_call(const syntax::Call& call, Context context, source::Reporter& reporter);
void check_call(const syntax::FileCall& call, Context context, source::Reporter& reporter);
void check_call(const syntax::MeshCall& call, source::Reporter& reporter);

/// As the manual writes them: "task [, fan-out]".
[[nodiscard]] std::string_view arguments_of(syntax::TokenType function);

/// Whether some call of the function may stand there.
[[nodiscard]] bool may_call(syntax::TokenType function, Context context);

/// The four RANDOM_ functions.
[[nodiscard]] bool is_random(syntax::TokenType function);

}  // namespace parlance::analysis
