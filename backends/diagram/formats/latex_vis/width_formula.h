#pragma once

#include <string>

#include "runtime/values/kinds.h"

namespace parlance::diagram {

/// The value of `--arrow-width`: arithmetic in Python's notation on `m`, a message's size. All numbers are real.
class WidthFormula {
 public:
  /// Throws Error, saying where, if it is malformed.
  explicit WidthFormula(std::string text);

  /// May be infinite or not a number, as `log10(m)` is for an empty message.
  [[nodiscard]] double operator()(Int size) const;

 private:
  std::string text_;
};

}  // namespace parlance::diagram
