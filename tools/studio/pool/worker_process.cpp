#include "tools/studio/pool/worker_process.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "runtime/values/text.h"
#include "support/detached.h"

namespace parlance::studio {

WorkerProcess::WorkerProcess(std::string_view role, const std::filesystem::path& folder,
                             const std::filesystem::path& scratch)
    : is_runner_(role == kRunnerRole) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error(std::string("cannot make a socket for a worker: ") + std::strerror(errno));
  }
  socket_ = support::Descriptor(ends[0]);
  const support::Descriptor theirs(ends[1]);
  // This path leads to the running version even after an upgrade has replaced the file.
  process_ =
      support::start_detached("/proc/self/exe", {"parlance-studio", std::string(role), folder, scratch}, theirs.get());
}

WorkerProcess::~WorkerProcess() {
  // Launchers put their tasks in groups and sessions of their own.
  if (is_runner_) {
    ::kill(process_, SIGSTOP);
    support::kill_descendants(process_);
  }
  ::kill(-process_, SIGKILL);
  ::waitpid(process_, nullptr, 0);
}

bool WorkerProcess::ask(std::string_view route, std::string_view body) {
  return values::write_whole(socket_.get(), bytes_of_frame(route, body));
}

std::variant<Response, WorkerProcess::Silence> WorkerProcess::await(std::optional<Clock::time_point> deadline,
                                                                    int cancellation) {
  while (true) {
    if (std::optional<Frame> frame = reader_.take()) {
      return Response{std::stoi(frame->label), std::move(frame->body)};
    }
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline.value_or(Clock::now()) - Clock::now());
    std::array<pollfd, 2> watched{{{socket_.get(), POLLIN, 0}, {cancellation, POLLIN, 0}}};
    if (::poll(watched.data(), watched.size(), deadline ? std::max(0, static_cast<int>(left.count())) : -1) == 0) {
      return Silence::kOverdue;
    }
    if (watched[1].revents != 0) {
      return Silence::kCancelled;
    }
    if (watched[0].revents != 0 && !reader_.read_some(socket_.get())) {
      return Silence::kDied;
    }
  }
}

void WorkerProcess::interrupt() const { ::kill(process_, SIGTERM); }

}  // namespace parlance::studio
