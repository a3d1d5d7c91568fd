#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <sstream>

#include "runtime/values/error.h"

namespace parlance::support {
namespace {

using Clock = std::chrono::steady_clock;

volatile std::sig_atomic_t received_signal = 0;
volatile std::sig_atomic_t must_pass_on = 0;

/// While a child runs, these signals are its business first, and its end wakes us.
class SignalWatch {
 public:
  SignalWatch() {
    received_signal = 0;
    must_pass_on = 0;
    struct sigaction action{};
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int signal, siginfo_t* info, void* /*context*/) {
      if (signal != SIGCHLD) {
        received_signal = signal;
        // The terminal has told the child already, and a second Ctrl-C makes mpirun leave its ranks behind.
        must_pass_on = info->si_code == SI_USER ? 1 : 0;
      }
    };
    sigset_t watched;
    ::sigemptyset(&watched);
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
      ::sigaction(kSignals[i], nullptr, &earlier_[i]);
      if (earlier_[i].sa_handler != SIG_IGN || kSignals[i] == SIGCHLD) {
        ::sigaction(kSignals[i], &action, nullptr);
        ::sigaddset(&watched, kSignals[i]);
      }
    }
    ::pthread_sigmask(SIG_BLOCK, &watched, &open_mask_);
  }
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch() {
    ::pthread_sigmask(SIG_SETMASK, &open_mask_, nullptr);
    restore_actions();
  }

  /// In a new child, where a signal that is already waiting must have its usual effect.
  void undo() const {
    restore_actions();
    ::pthread_sigmask(SIG_SETMASK, &open_mask_, nullptr);
  }

  [[nodiscard]] const sigset_t& open_mask() const { return open_mask_; }

 private:
  void restore_actions() const {
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
      ::sigaction(kSignals[i], &earlier_[i], nullptr);
    }
  }

  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGCHLD};
  std::array<struct sigaction, kSignals.size()> earlier_{};
  sigset_t open_mask_{};
};

class Pipe {
 public:
  explicit Pipe(const Command::Reader& reader) : reader_(reader) {
    if (reader && ::pipe2(ends_.data(), O_CLOEXEC) != 0) {
      throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
    }
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close_end(0);
    close_end(1);
  }

  [[nodiscard]] int end(std::size_t which) const { return ends_[which]; }

  void close_end(std::size_t which) {
    if (ends_[which] >= 0) {
      ::close(ends_[which]);
      ends_[which] = -1;
    }
  }

  void read_some() {
    std::array<char, 65536> block;
    const ssize_t count = ::read(ends_[0], block.data(), block.size());
    if (count > 0) {
      reader_({block.data(), static_cast<std::size_t>(count)});
    } else if (count == 0 || errno != EINTR) {
      close_end(0);
    }
  }

 private:
  const Command::Reader& reader_;
  std::array<int, 2> ends_{-1, -1};
};

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn(const Command& command, const Pipe& output, const Pipe& errors, const SignalWatch& signals) {
  Words environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (const std::string text = *entry; !command.environment.contains(text.substr(0, text.find('=')))) {
      environment.push_back(text);
    }
  }
  for (const auto& [name, value] : command.environment) {
    environment.push_back(std::string(name).append("=").append(value));
  }

  Words words = command.words;
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> variables = pointers_to(environment);

  // A successful exec closes this pipe; a failed one sends its errno through it.
  int failure = 0;
  const Command::Reader read_failure = [&](std::string_view bytes) {
    std::memcpy(&failure, bytes.data(), std::min(bytes.size(), sizeof(failure)));
  };
  Pipe verdict(read_failure);
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child == 0) {
    // Were we killed outright, a launcher's tasks would spin for ever. posix_spawn cannot ask for this.
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (const auto& [pipe, stream] : {std::pair(&output, STDOUT_FILENO), std::pair(&errors, STDERR_FILENO)}) {
      if (pipe->end(1) >= 0) {
        ::dup2(pipe->end(1), stream);
      }
    }
    std::signal(SIGPIPE, SIG_DFL);
    signals.undo();
    if (::getppid() == parent) {
      ::execvpe(arguments[0], arguments.data(), variables.data());
    }
    failure = errno;
    [[maybe_unused]] const ssize_t written = ::write(verdict.end(1), &failure, sizeof(failure));
    ::_exit(127);
  }
  failure = child < 0 ? errno : 0;
  verdict.close_end(1);
  while (verdict.end(0) >= 0) {
    verdict.read_some();
  }
  if (failure != 0) {
    if (child > 0) {
      ::waitpid(child, nullptr, 0);
    }
    throw Error("cannot run " + words[0] + ": " + std::strerror(failure));
  }
  return child;
}

Exit supervise(pid_t child, const Command& command, Pipe& output, Pipe& errors, const sigset_t& mask) {
  constexpr double kPatienceSeconds = 10;
  const Clock::time_point start = Clock::now();
  double limit = command.time_limit_seconds.value_or(std::numeric_limits<double>::infinity());
  Exit exit;
  bool has_ended = false;
  while (true) {
    if (int status = 0; !has_ended && ::waitpid(child, &status, WNOHANG) == child) {
      has_ended = true;
      exit.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    // Once it has ended, only what is already in the pipes is read: a grandchild may hold them open.
    std::array<pollfd, 2> streams{{{output.end(0), POLLIN, 0}, {errors.end(0), POLLIN, 0}}};
    const timespec wait{.tv_sec = has_ended ? 0 : 1, .tv_nsec = 0};
    const int ready = ::ppoll(streams.data(), streams.size(), &wait, &mask);
    if (streams[0].revents != 0) {
      output.read_some();
    }
    if (streams[1].revents != 0) {
      errors.read_some();
    }
    exit.interrupted_by = received_signal;
    if (has_ended) {
      if (ready == 0) {
        return exit;
      }
      continue;
    }
    if (must_pass_on != 0) {
      must_pass_on = 0;
      ::kill(child, received_signal);
    }
    const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    if (const std::optional<double> left = command.seconds_left ? command.seconds_left() : std::nullopt) {
      limit = std::min(limit, elapsed + *left);
    }
    if (elapsed - limit > (exit.timed_out ? kPatienceSeconds : 0)) {
      ::kill(child, exit.timed_out ? SIGKILL : SIGTERM);
      exit.timed_out = true;
    }
  }
}

}  // namespace

Exit run(const Command& command) {
  Pipe output(command.on_output);
  Pipe errors(command.on_errors);
  const SignalWatch signals;
  const pid_t child = spawn(command, output, errors, signals);
  output.close_end(1);
  errors.close_end(1);
  try {
    return supervise(child, command, output, errors, signals.open_mask());
  } catch (...) {
    // A reader has failed. The child must not outlive us, and must not block on a pipe that nobody reads.
    output.close_end(0);
    errors.close_end(0);
    if (::waitpid(child, nullptr, WNOHANG) == 0) {
      ::kill(child, SIGTERM);
      ::waitpid(child, nullptr, 0);
    }
    throw;
  }
}

Exit run_whole(const Command& command) {
  const Exit exit = run(command);
  if (exit.interrupted_by != 0) {
    throw Interrupted(exit.interrupted_by);
  }
  return exit;
}

int status_after(const Error& error) {
  const auto* const interrupted = dynamic_cast<const Interrupted*>(&error);
  return interrupted != nullptr ? 128 + interrupted->signal() : 1;
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const auto is_program = [](const std::filesystem::path& path) {
    std::error_code ignored;
    return ::access(path.c_str(), X_OK) == 0 && !std::filesystem::is_directory(path, ignored);
  };
  if (name.find('/') != std::string::npos) {
    return is_program(name) ? std::optional<std::filesystem::path>(name) : std::nullopt;
  }
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable != nullptr ? variable : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (auto path = std::filesystem::path(folder.empty() ? "." : folder) / name; is_program(path)) {
      return path;
    }
  }
  return std::nullopt;
}

Words words_of_variable(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? Words() : split_words(text, name);
}

}  // namespace parlance::support
