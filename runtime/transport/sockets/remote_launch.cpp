#include "runtime/transport/sockets/remote_launch.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <filesystem>

#include "runtime/log/clock.h"
#include "runtime/log/environment.h"
#include "runtime/transport/sockets/briefing.h"
#include "runtime/transport/sockets/children.h"
#include "runtime/transport/sockets/handshake.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"
#include "runtime/values/words.h"

namespace parlance::transport::sockets {
namespace {

namespace fs = std::filesystem;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
      fail_to("make a pipe");
    }
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }

  Descriptor reading;
  Descriptor writing;
};

/// Those that steer a run. The rest of the environment is each host's own.
std::vector<std::string> variables_to_pass_on() {
  std::vector<std::string> variables;
  for (const log::Entry& variable : log::read_environment()) {
    if (variable.key.starts_with("PARLANCE_") || variable.key.starts_with("NCPTL_")) {
      variables.push_back(variable.key + "=" + variable.value);
    }
  }
  return variables;
}

class RemoteLaunch {
 public:
  RemoteLaunch(const Settings& settings, const std::vector<std::string>& command_line, const std::string& name)
      : settings_(settings),
        name_(name),
        briefing_{
            .secret = random_bytes(kDigestBytes),
            .tasks = settings.tasks,
            .coordinator = settings.coordinator.value_or(parse_address(without_user(settings.hosts[0]), "--hosts")),
            .folder = fs::current_path(),
            .command_line = command_line,
            .variables = variables_to_pass_on()} {
    briefing_.coordinator.port = briefing_.coordinator.port != 0 ? briefing_.coordinator.port : settings.first_port;
  }

  int run() {
    const auto hosts = static_cast<Int>(settings_.hosts.size());
    reserve_descriptors(2 * hosts, "the launch on " + std::to_string(hosts) + " hosts");
    // All log in at once, but only the first can be briefed before the coordinator's port is known.
    for (const std::string& host : settings_.hosts) {
      start_shell(host);
    }
    brief(0);
    const Int deadline = log::now_nanoseconds() + settings_.join_seconds * 1'000'000'000;
    while (children_.any_run()) {
      pass_on_output(first_silent_shell() == shells_.end() ? -1 : 100);
      if (const bool is_late = log::now_nanoseconds() > deadline; complaint_.empty()) {
        check_starts(is_late);
      }
    }
    while (pass_on_output(0)) {
    }
    return conclude();
  }

 private:
  struct Shell {
    Descriptor input;
    Descriptor output;
    std::string partial_line;
    bool has_started = false;
    bool has_ended = false;
  };

  std::vector<Shell>::iterator first_silent_shell() { return std::ranges::find(shells_, false, &Shell::has_started); }

  void check_starts(bool is_late) {
    auto shell = std::ranges::find_if(shells_, [](const Shell& each) { return each.has_ended && !each.has_started; });
    shell = shell == shells_.end() && is_late ? first_silent_shell() : shell;
    if (shell == shells_.end()) {
      return;
    }
    complaint_ = "no task started on " + settings_.hosts[static_cast<std::size_t>(shell - shells_.begin())] +
                 (shell->has_ended ? "" : " within " + std::to_string(settings_.join_seconds) + " s (--join-time)");
    // Its status comes a moment after the end of its output.
    for (int tries = 0; shell->has_ended && !children_.failure() && tries < 10; ++tries) {
      pass_on_output(20);
    }
    children_.stop();
  }

  void start_shell(const std::string& host) {
    std::vector<std::string> words = settings_.remote_shell;
    words.push_back(host);
    words.push_back(values::join_words({fs::read_symlink("/proc/self/exe"), std::string(kBriefingFlag)}));
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
      arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    Pipe input;
    Pipe output;
    Pipe failure;
    if (children_.fork()) {
      ::dup2(input.reading.get(), STDIN_FILENO);
      ::dup2(output.writing.get(), STDOUT_FILENO);
      ::execvp(arguments[0], arguments.data());
      values::write_whole(failure.writing.get(), std::strerror(errno));
      ::_exit(1);
    }
    failure.writing.close();
    if (const std::string why = values::read_descriptor(failure.reading.get(), "a pipe", PIPE_BUF); !why.empty()) {
      throw Error("cannot run the remote shell " + words[0] + ": " + why + "; name one with --remote-shell");
    }
    shells_.push_back({std::move(input.writing), std::move(output.reading)});
  }

  void brief(std::size_t host) {
    const auto first_rank_of = [&](std::size_t index) {
      const auto hosts = static_cast<Int>(shells_.size());
      return (static_cast<Int>(index) * settings_.tasks + hosts - 1) / hosts;
    };
    briefing_.host = without_user(settings_.hosts[host]);
    briefing_.first_rank = first_rank_of(host);
    briefing_.ranks = first_rank_of(host + 1) - briefing_.first_rank;
    // If this fails the shell has ended, which is reported.
    values::write_whole(shells_[host].input.get(), write_briefing(briefing_));
  }

  /// Returns whether there was any.
  bool pass_on_output(int milliseconds) {
    std::vector<pollfd> outputs;
    outputs.reserve(shells_.size() + 1);
    for (const Shell& shell : shells_) {
      outputs.push_back({shell.output.get(), POLLIN, 0});
    }
    children_.wait(outputs, milliseconds);
    bool has_read = false;
    for (std::size_t host = 0; host < shells_.size(); ++host) {
      if (outputs[host].revents != 0) {
        read_from(host);
        has_read = true;
      }
    }
    return has_read;
  }

  // In whole lines, so that those of different hosts do not mix.
  void read_from(std::size_t host) {
    constexpr std::size_t kLongestHeld = 1 << 20;
    Shell& shell = shells_[host];
    std::array<char, 65536> bytes;
    const ssize_t count = ::read(shell.output.get(), bytes.data(), bytes.size());
    shell.has_ended = count <= 0;
    if (shell.has_ended) {
      shell.output.close();
    } else {
      shell.partial_line.append(bytes.data(), static_cast<std::size_t>(count));
    }
    const bool takes_all = shell.has_ended || shell.partial_line.size() > kLongestHeld;
    std::string lines =
        shell.partial_line.substr(0, takes_all ? std::string::npos : shell.partial_line.rfind('\n') + 1);
    shell.partial_line.erase(0, lines.size());
    if (!shell.has_started) {
      take_notice(host, lines);
    }
    if (!values::write_whole(STDOUT_FILENO, lines) && complaint_.empty()) {
      complaint_ = std::string("cannot write to standard output: ") + std::strerror(errno);
      children_.stop();
    }
  }

  /// A login script may print before it.
  void take_notice(std::size_t host, std::string& lines) {
    const std::size_t start = lines.find(kPortNotice);
    if (start == std::string::npos) {
      return;
    }
    briefing_.coordinator.port = std::strtoll(lines.c_str() + start + kPortNotice.size(), nullptr, 10);
    lines.erase(start, lines.find('\n', start) + 1 - start);
    shells_[host].has_started = true;
    for (std::size_t other = 1; host == 0 && other < shells_.size(); ++other) {
      brief(other);
    }
  }

  int conclude() {
    constexpr int kNotFound = 127;
    if (complaint_.empty()) {
      check_starts(false);
    }
    // Tasks that fail have said why.
    if (const auto& failure = children_.failure();
        failure && !children_.was_interrupted() &&
        (!WIFEXITED(failure->wait_status) || WEXITSTATUS(failure->wait_status) > 3)) {
      complaint_ =
          "the remote shell for " + settings_.hosts[failure->child] + " " + describe_ending(failure->wait_status);
      if (WEXITSTATUS(failure->wait_status) == kNotFound) {
        complaint_ += "; the program must be at " + fs::read_symlink("/proc/self/exe").string() + " on every host";
      }
    }
    const int status = children_.exit_status();
    if (!complaint_.empty()) {
      report(complaint_);
    }
    return complaint_.empty() && status <= 3 ? status : 1;
  }

  void report(const std::string& message) const {
    values::write_whole(STDERR_FILENO, name_ + ": error: " + message + "\n");
  }

  const Settings& settings_;
  const std::string& name_;
  Briefing briefing_;
  Children children_{Children::Kind::kRemoteShells};
  std::vector<Shell> shells_;
  std::string complaint_;
};

}  // namespace

int launch_on_hosts(const Settings& settings, const std::vector<std::string>& command_line, const std::string& name) {
  return RemoteLaunch(settings, command_line, name).run();
}

}  // namespace parlance::transport::sockets
