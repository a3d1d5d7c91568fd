#include "runtime/execute/watcher.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <string>

#include "runtime/log/clock.h"
#include "runtime/values/error.h"

namespace parlance::execute {
namespace {

struct Notice {
  int signal = 0;            ///< 0 asks the thread to end
  bool from_parent = false;  ///< or from the terminal, which is no failure of this task either
};

std::array<int, 2> notices{-1, -1};

/// Lets a stack overflow in embedded code be reported too.
std::array<char, 65536> handler_stack;

bool is_among(int signal, std::initializer_list<int> signals) {
  return std::ranges::find(signals, signal) != signals.end();
}

void post(Notice notice) { [[maybe_unused]] const ssize_t written = ::write(notices[1], &notice, sizeof(notice)); }

void handle(int signal, siginfo_t* info, void* /*context*/) {
  const int saved_errno = errno;
  const bool is_from_terminal = info->si_code == SI_KERNEL && is_among(signal, {SIGINT, SIGHUP, SIGQUIT});
  post({signal, is_from_terminal || (info->si_code == SI_USER && info->si_pid == ::getppid())});
  if (is_among(signal, {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS})) {
    // This thread cannot go on. If it holds something that the watcher needs, the process must still end.
    ::sleep(5);
    Watcher::die_of(signal);
  }
  errno = saved_errno;
}

bool trap(int signal) {
  // Job control and the like end nothing. SIGALRM is left to embedded code.
  if (is_among(signal, {SIGALRM, SIGCHLD, SIGCONT, SIGWINCH, SIGURG, SIGTSTP, SIGTTIN, SIGTTOU})) {
    return false;
  }
  struct sigaction action{};
  if (::sigaction(signal, nullptr, &action) != 0) {
    return false;
  }
  // A profiler keeps its handler, and nohup its effect.
  const bool is_taken = is_among(signal, {SIGPROF, SIGVTALRM}) || signal >= SIGRTMIN;
  if (action.sa_handler != SIG_DFL && (is_taken || (signal == SIGHUP && action.sa_handler == SIG_IGN))) {
    return false;
  }
  action = {};
  if (signal == SIGPIPE || signal == SIGXFSZ) {
    // The write then fails, and the error can name the file.
    action.sa_handler = SIG_IGN;
  } else {
    action.sa_sigaction = handle;
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;
  }
  return ::sigaction(signal, &action, nullptr) == 0;
}

}  // namespace

Watcher::Watcher(const std::vector<int>& untrapped, std::optional<Int> timeout_ns, Reactions reactions)
    : reactions_(std::move(reactions)) {
  if (::pipe2(notices.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
  }
  const std::optional<Int> deadline_ns =
      timeout_ns ? std::optional(log::now_nanoseconds() + *timeout_ns) : std::nullopt;
  // The thread inherits this mask, so it is never the one that a handler holds up.
  sigset_t all;
  sigset_t earlier;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &earlier);
  thread_ = std::thread([this, deadline_ns] { watch(deadline_ns); });
  ::pthread_sigmask(SIG_SETMASK, &earlier, nullptr);

  if (stack_t stack{}; ::sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
    stack = {.ss_sp = handler_stack.data(), .ss_flags = 0, .ss_size = handler_stack.size()};
    ::sigaltstack(&stack, nullptr);
  }
  for (int signal = 1; signal <= SIGRTMAX; ++signal) {
    if (std::ranges::find(untrapped, signal) == untrapped.end() && trap(signal)) {
      trapped_.push_back(signal);
    } else if (signal != SIGKILL && signal != SIGSTOP && (signal <= SIGSYS || signal >= SIGRTMIN)) {
      untrapped_.push_back(signal);
    }
  }
}

Watcher::~Watcher() {
  for (const int signal : trapped_) {
    std::signal(signal, SIG_DFL);
  }
  post({});
  thread_.join();
  ::close(notices[0]);
  ::close(notices[1]);
}

void Watcher::watch(std::optional<Int> deadline_ns) const {
  constexpr Int kLongestWaitMs = 3'600'000;
  while (true) {
    const Int left_ms = deadline_ns ? (*deadline_ns - log::now_nanoseconds() + 999'999) / 1'000'000 : kLongestWaitMs;
    if (left_ms <= 0) {
      reactions_.on_timeout();
      return;
    }
    pollfd readable{.fd = notices[0], .events = POLLIN};
    ::poll(&readable, 1, static_cast<int>(std::min(left_ms, kLongestWaitMs)));
    if (Notice notice; ::read(notices[0], &notice, sizeof(notice)) == sizeof(notice)) {
      if (notice.signal != 0) {
        reactions_.on_signal(notice.signal, notice.from_parent);
      }
      return;
    }
  }
}

void Watcher::die_of(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t only;
  ::sigemptyset(&only);
  ::sigaddset(&only, signal);
  ::pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  ::_exit(128 + signal);
}

}  // namespace parlance::execute
