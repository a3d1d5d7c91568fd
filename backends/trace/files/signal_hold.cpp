#include "backends/trace/files/signal_hold.h"

#include "backends/interpret/interpreter.h"

namespace parlance::trace {
namespace {

/// One that is ignored, as under nohup, would be kept if it were blocked.
const sigset_t& held_signals() {
  static const sigset_t signals = [] {
    sigset_t set;
    ::sigemptyset(&set);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU}) {
      struct sigaction action{};
      if (::sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
        ::sigaddset(&set, signal);
      }
    }
    return set;
  }();
  return signals;
}

}  // namespace

SignalHold::SignalHold() { ::pthread_sigmask(SIG_BLOCK, &held_signals(), &earlier_); }

SignalHold::~SignalHold() { ::pthread_sigmask(SIG_SETMASK, &earlier_, nullptr); }

void SignalHold::check() {
  const timespec at_once{};
  if (const int signal = ::sigtimedwait(&held_signals(), nullptr, &at_once); signal > 0) {
    throw interpret::Interruption{signal};
  }
}

}  // namespace parlance::trace
