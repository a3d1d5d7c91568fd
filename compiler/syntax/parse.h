#pragma once

#include "compiler/source/reporter.h"
#include "compiler/syntax/recognizer.h"

namespace parlance::syntax {

/// Parses the reporter's file, going on after each error.
///
/// After an error the result holds only the sentences that are certain to mean what the user meant, so that checking
/// them gives no follow-on errors. It is absent if not even the declarations are.
[[nodiscard]] std::optional<Program> parse(source::Reporter& reporter, Prediction prediction = Prediction::kSll);

}  // namespace parlance::syntax
