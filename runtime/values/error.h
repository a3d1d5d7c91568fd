#pragma once

#include <stdexcept>
#include <string>

#include "runtime/values/kinds.h"

namespace parlance {

/// A fault in the user's program, its input or its surroundings, in words for the user.
/// Whoever catches it adds the source position, so the text names none.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An Error whose statement is not the one in progress.
class ErrorAt : public Error {
 public:
  ErrorAt(SiteId site, const std::string& message) : Error(message), site_(site) {}
  [[nodiscard]] SiteId site() const { return site_; }

 private:
  SiteId site_;
};

/// The program's own word that it cannot run so.
class AssertionFailure : public Error {
 public:
  using Error::Error;
};

}  // namespace parlance
