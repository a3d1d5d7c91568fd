#include "runtime/transport/sockets/children.h"

#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "runtime/execute/watcher.h"
#include "runtime/log/clock.h"

namespace parlance::transport::sockets {
namespace {

/// After a failure, and again after SIGTERM. Together they stay under the five seconds in which a job is to end.
constexpr Int kGraceNs = 2'000'000'000;

bool is_ignored(int signal) {
  struct sigaction action{};
  return ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

Children::Children(Kind kind) : kind_(kind) {
  sigset_t mask;
  ::sigemptyset(&mask);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGUSR1, SIGUSR2, SIGPIPE}) {
    if (signal != SIGHUP || !is_ignored(signal)) {
      ::sigaddset(&mask, signal);
    }
  }
  // If it were ignored, children would vanish without a status.
  std::signal(SIGCHLD, SIG_DFL);
  ::sigprocmask(SIG_BLOCK, &mask, &earlier_mask_);
  signals_ = Descriptor(::signalfd(-1, &mask, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!signals_.is_open()) {
    fail_to("wait for signals");
  }
}

Children::~Children() {
  signal_all(SIGKILL);
  for (const pid_t id : ids_) {
    if (id != 0) {
      ::waitpid(id, nullptr, 0);
    }
  }
}

bool Children::fork() {
  const pid_t parent = ::getpid();
  const pid_t id = ::fork();
  if (id < 0) {
    fail_to("start process " + std::to_string(ids_.size() + 1) + " of the job");
  }
  if (id > 0) {
    ids_.push_back(id);
    ++running_;
    return false;
  }
  ids_.clear();
  ::sigprocmask(SIG_SETMASK, &earlier_mask_, nullptr);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (::getppid() != parent) {
    ::_exit(1);
  }
  return true;
}

void Children::signal_all(int signal) const {
  for (const pid_t id : ids_) {
    if (id != 0) {
      ::kill(id, signal);
    }
  }
}

void Children::stop() {
  if (!kill_at_ns_) {
    signal_all(SIGTERM);
    kill_at_ns_ = log::now_nanoseconds() + kGraceNs;
  }
}

void Children::reap() {
  int status = 0;
  for (pid_t id = 0; (id = ::waitpid(-1, &status, WNOHANG)) > 0;) {
    const auto child = std::ranges::find(ids_, id);
    if (child == ids_.end()) {
      continue;
    }
    *child = 0;
    --running_;
    highest_status_ = std::max(highest_status_, WIFEXITED(status) ? WEXITSTATUS(status) : 1);
    // The others end because of one that was killed, but may be reaped before it.
    const bool explains_more = !failure_ || (WIFSIGNALED(status) && WIFEXITED(failure_->wait_status));
    if (status != 0 && explains_more && !kill_at_ns_) {
      failure_ = {static_cast<std::size_t>(child - ids_.begin()), status};
      // A remote shell hangs when its link is cut, which has taken the keep-alive time to notice already.
      stop_at_ns_ = log::now_nanoseconds() + (kind_ == Kind::kTasks ? kGraceNs : kGraceNs / 2);
    }
  }
}

void Children::wait(std::vector<pollfd>& others, int milliseconds) {
  constexpr int kTickMs = 50;
  others.push_back({signals_.get(), POLLIN, 0});
  ::poll(others.data(), others.size(), stop_at_ns_ || kill_at_ns_ ? kTickMs : milliseconds);
  others.pop_back();

  for (signalfd_siginfo notice{}; ::read(signals_.get(), &notice, sizeof(notice)) == sizeof(notice);) {
    const auto signal = static_cast<int>(notice.ssi_signo);
    // A program may have a use of its own for these two, but ssh would die of them.
    const bool is_the_users = signal == SIGUSR1 || signal == SIGUSR2;
    if (signal == SIGCHLD || signal == SIGPIPE || (is_the_users && kind_ == Kind::kRemoteShells)) {
      continue;
    }
    signal_all(signal);
    if (!is_the_users) {
      interruption_ = signal;
      stop_at_ns_ = stop_at_ns_.value_or(log::now_nanoseconds() + kGraceNs);
    }
  }
  reap();
  if (const Int now = log::now_nanoseconds(); kill_at_ns_ && now >= *kill_at_ns_) {
    signal_all(SIGKILL);
  } else if (stop_at_ns_ && now >= *stop_at_ns_) {
    stop();
  }
}

int Children::exit_status() const {
  if (interruption_ != 0 && highest_status_ != 0) {
    execute::Watcher::die_of(interruption_);
  }
  return highest_status_;
}

std::string describe_ending(int wait_status) {
  if (WIFEXITED(wait_status)) {
    return "ended with status " + std::to_string(WEXITSTATUS(wait_status));
  }
  return "was killed by signal " + std::to_string(WTERMSIG(wait_status)) + " (" + ::strsignal(WTERMSIG(wait_status)) +
         ")";
}

}  // namespace parlance::transport::sockets
