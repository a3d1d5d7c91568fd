#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "compiler/ir/compile.h"
#include "tools/document/document.h"

namespace parlance::document {

inline nlohmann::json document_of(const std::string& text) {
  const ir::Compilation compilation = ir::compile("test.ncptl", text);
  if (!compilation.ast) {
    throw std::logic_error(text + "\n" + compilation.diagnostics.front().message);
  }
  return read(compilation.file, *compilation.ast);
}

}  // namespace parlance::document
