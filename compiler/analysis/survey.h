#pragma once

// What editors need of analysis: which name means what, in a program that may be wrong.

#include <optional>
#include <vector>

#include "compiler/analysis/expressions.h"

namespace parlance::analysis {

struct Survey {
  struct Use {
    source::Span span;
    VariableId variable = 0;
  };

  std::vector<Variable> variables;
  std::vector<Use> uses;
  std::optional<Gap> gap;
};

/// Unlike `analyze`, it looks into statements that do nothing, since their bodies may be yet to come.
[[nodiscard]] Survey survey(const syntax::Program& program, const source::SourceFile& file,
                            std::optional<std::uint32_t> gap_offset);

}  // namespace parlance::analysis
