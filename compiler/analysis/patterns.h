#pragma once

#include <map>
#include <set>
#include <string>

#include "compiler/analysis/resolution.h"
#include "compiler/source/reporter.h"

namespace parlance::analysis {

/// The program's patterns, and which of them may be performed at the point being checked.
class Patterns {
 public:
  /// What a pattern's body comes to with every PERFORM in it written out.
  struct Extent {
    std::size_t bytes = 0;
    int levels = 0;
    std::set<std::string> headings;  ///< of its columns
  };

  Patterns(const syntax::Program& program, Resolution& resolution, source::Reporter& reporter);

  /// Around the check of each body, in order.
  void begin(const syntax::Pattern& pattern);
  void end(Extent extent);

  /// Null after it has reported why there is none.
  const Extent* resolve(const syntax::Perform& perform);

  void warn_of_unused() const;

 private:
  struct Entry {
    const syntax::Pattern* pattern = nullptr;
    std::optional<Extent> extent;  ///< there once its body has been checked
    bool is_used = false;
  };

  void report_unknown(const syntax::Name& name);
  void report_too_early(const syntax::Name& name, const Entry& entry);

  Resolution& resolution_;
  source::Reporter& reporter_;
  std::map<std::string, Entry> entries_;
  const syntax::Pattern* current_ = nullptr;
};

}  // namespace parlance::analysis
