#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "compiler/format/format.h"
#include "compiler/ir/compile.h"

namespace parlance::format {

/// Throws after a syntax error.
inline ir::Compilation parsed(const std::string& text) {
  ir::Compilation compilation = ir::compile("p.ncptl", text);
  if (!compilation.ast) {
    throw std::runtime_error(source::render(compilation.diagnostics.at(0), compilation.file, false));
  }
  return compilation;
}

inline std::string formatted(const std::string& text) {
  const ir::Compilation compilation = parsed(text);
  return lay_out(compilation.file, *compilation.ast);
}

}  // namespace parlance::format
