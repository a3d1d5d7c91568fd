#pragma once

#include <set>
#include <string>

#include "compiler/ir/compile.h"

namespace parlance::reproduce {

/// What a program's text asks for beyond its options, whether or not a run gets that far.
struct Reach {
  bool has_embedded_code = false;
  std::set<std::string> changing_files;  ///< those of FILE_DATA
  std::set<std::string> keys;            ///< those of THE VALUE OF
};

/// Needs a compilation that has a program.
[[nodiscard]] Reach reach_of(const ir::Compilation& compilation);

}  // namespace parlance::reproduce
