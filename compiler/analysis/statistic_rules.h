#pragma once

// Statistics that the grammar takes in columns and expectations but that mean nothing there.

#include "compiler/source/reporter.h"
#include "compiler/syntax/ast.h"

namespace parlance::analysis {

void check_rules(const syntax::Column& column, source::Reporter& reporter);
void check_rules(const syntax::Expect& expect, source::Reporter& reporter);

}  // namespace parlance::analysis
