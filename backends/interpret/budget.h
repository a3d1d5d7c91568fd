#pragma once

#include "runtime/values/error.h"

namespace parlance::interpret {

/// No fault of the program: it is the simulation that is too large.
class TooLarge : public Error {
 public:
  using Error::Error;
};

/// Refuses a simulation before the kernel would kill it.
class Budget {
 public:
  /// What every task takes, whatever the program.
  static constexpr Int kBytesForEachTask = 224;

  /// Throws TooLarge if even the tasks do not fit.
  explicit Budget(Int tasks);

  /// Throws TooLarge, saying what was asked and what is possible, unless `bytes` fit beside the tasks.
  void require(double bytes, const char* purpose) const {
    if (bytes > spare_) [[unlikely]] {
      refuse(bytes, purpose);
    }
  }

 private:
  [[noreturn]] void refuse(double bytes, const char* purpose) const;

  Int tasks_;
  double spare_;
};

}  // namespace parlance::interpret
