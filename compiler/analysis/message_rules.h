#pragma once

// Combinations of attributes that the grammar takes but that mean nothing.

#include "compiler/source/reporter.h"
#include "compiler/syntax/ast.h"

namespace parlance::analysis {

void check_rules(const syntax::Send& send, source::Reporter& reporter);
void check_rules(const syntax::Multicast& multicast, source::Reporter& reporter);
void check_rules(const syntax::Reduce& reduce, source::Reporter& reporter);

}  // namespace parlance::analysis
