#pragma once

#include "compiler/format/outline.h"
#include "compiler/syntax/ast.h"

namespace parlance::format {

/// Notes the lines of declarations and statements, and the spacing and breaks of all inside them.
void outline_program(const syntax::Program& program, Outline& outline);

}  // namespace parlance::format
