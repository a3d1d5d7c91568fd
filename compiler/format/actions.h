#pragma once

#include "compiler/format/outline.h"
#include "compiler/syntax/ast.h"

namespace parlance::format {

/// Notes the spacing and the breaks of a statement in which some tasks do something.
void outline_simple(const syntax::Simple& simple, Stretch words, Outline& outline);

}  // namespace parlance::format
