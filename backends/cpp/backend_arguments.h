#pragma once

// What `ncptl` hands over to a backend that makes C++.

#include <string>
#include <vector>

#include "backends/cpp/target.h"

namespace parlance::backends::cpp {

/// A target and what is wrapped around it.
struct Stack {
  const Target* target = nullptr;  ///< null if the last wrapper was not told what to wrap
  std::vector<const Wrapper*> wrappers;
};

/// Follows `--trace=BACKEND` and `--profile=BACKEND` inwards. Throws Error for a backend that cannot be wrapped.
[[nodiscard]] Stack read_stack(const Wrapper& outermost, std::vector<std::string> arguments);

/// Warns of the words that mean nothing. Throws Error, also if the stack has no target.
[[nodiscard]] TargetOptions read_target_options(const Stack& stack, std::vector<std::string> arguments);

[[nodiscard]] std::string help_text(const Stack& stack);

}  // namespace parlance::backends::cpp
