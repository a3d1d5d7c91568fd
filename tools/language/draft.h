#pragma once

#include "compiler/analysis/survey.h"
#include "compiler/ir/compile.h"
#include "tools/language/mend.h"

namespace parlance::language {

/// A program as it was most likely meant, and what its names mean.
class Draft {
 public:
  /// Has the declarations and at least the sentence at `offset`.
  Draft(const ir::Compilation& compilation, const Tokens& tokens, std::uint32_t offset);

  /// The same, for tokens with a gap at `offset`.
  Draft(const Mended& mended, const source::SourceFile& file, std::uint32_t offset);

  [[nodiscard]] const analysis::Survey& survey() const { return survey_; }
  [[nodiscard]] const std::vector<syntax::Declaration>& declarations() const { return program_->declarations; }

  /// What the name at `span` uses, or else binds. Each of these three gives null if there is none.
  [[nodiscard]] const analysis::Variable* variable_at(source::Span span) const;
  [[nodiscard]] const syntax::Declaration* declaration_at(std::uint32_t offset) const;
  [[nodiscard]] const syntax::Pattern* pattern_named(std::string_view name) const;

 private:
  std::shared_ptr<const syntax::Program> program_;
  analysis::Survey survey_;
};

}  // namespace parlance::language
