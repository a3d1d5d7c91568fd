#pragma once

#include <string>
#include <vector>

#include "support/descriptor.h"

namespace parlance::studio {

/// While it lasts, takes what the interpreter would print to standard error: of a stray option, say, or of
/// embedded code.
class Warnings {
 public:
  /// Throws Error.
  Warnings();
  Warnings(const Warnings&) = delete;
  Warnings& operator=(const Warnings&) = delete;
  ~Warnings();

  /// Each once, and without what stands before its text.
  [[nodiscard]] std::vector<std::string> texts() const;

 private:
  support::Descriptor printed_;
  support::Descriptor earlier_;
};

}  // namespace parlance::studio
