#pragma once

#include <stdexcept>

namespace parlance {

/// A fault in the user's program, its input or its surroundings, in words for the user.
/// Whoever catches it adds the source position, so the text names none.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace parlance
