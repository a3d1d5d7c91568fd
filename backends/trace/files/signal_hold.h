#pragma once

#include <csignal>

namespace parlance::trace {

/// Keeps Ctrl-C and its like waiting while there are drafts to remove.
class SignalHold {
 public:
  SignalHold();
  SignalHold(const SignalHold&) = delete;
  SignalHold& operator=(const SignalHold&) = delete;
  ~SignalHold();

  /// Throws interpret::Interruption if one is waiting.
  static void check();

 private:
  sigset_t earlier_{};
};

}  // namespace parlance::trace
