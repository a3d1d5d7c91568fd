#pragma once

// Strings by which one statement refers to another: the names of asynchronous operations, and headings.

#include <set>
#include <span>
#include <string>
#include <vector>

#include "compiler/source/reporter.h"
#include "compiler/syntax/ast.h"

namespace parlance::analysis {

class OperationNames {
 public:
  explicit OperationNames(source::Reporter& reporter) : reporter_(reporter) {}

  /// Takes the NAMED clauses of one operation.
  void give(const std::vector<syntax::NameClause>& clauses, bool is_asynchronous);
  void await(const syntax::String& name) { awaited_.push_back(&name); }

  /// Once the whole program has been seen.
  void report_unknown() const;

 private:
  source::Reporter& reporter_;
  std::set<std::string> given_;
  std::vector<const syntax::String*> awaited_;
};

/// `headings` are those of the columns in the loop's body.
void check_heading(const syntax::Until& until, std::span<const std::string> headings, source::Reporter& reporter);

}  // namespace parlance::analysis
