#include "runtime/transport/sockets/local_launch.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/log/system_facts.h"
#include "runtime/transport/sockets/children.h"
#include "runtime/values/text.h"

namespace parlance::transport::sockets {
namespace {

Address loopback_address(const Settings& settings) {
  if (settings.family == Family::kTcp || settings.family == Family::kTcp6) {
    return {settings.family == Family::kTcp ? "127.0.0.1" : "::1", settings.first_port};
  }
  return fresh_unix_address();
}

std::atomic<pid_t>* make_shared_word() {
  void* const page =
      ::mmap(nullptr, sizeof(std::atomic<pid_t>), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) {
    fail_to("share memory among the tasks");
  }
  return new (page) std::atomic<pid_t>(0);
}

/// The input of a briefed process ends when the launch that started it has.
void supervise(Children& children, bool is_briefed) {
  std::vector<pollfd> input{{is_briefed ? STDIN_FILENO : -1, POLLIN, 0}};
  while (children.any_run()) {
    children.wait(input);
    if (char byte = 0; input[0].revents != 0 && ::read(STDIN_FILENO, &byte, 1) <= 0) {
      input[0].fd = -1;
      children.stop();
    }
  }
}

}  // namespace

bool Inheritance::claim_report() const {
  pid_t first = 0;
  return reporter == nullptr || reporter->compare_exchange_strong(first, ::getpid()) || first == ::getpid();
}

Listener listen_as_coordinator(const Settings& settings, const Address& address) {
  reserve_descriptors(settings.tasks, "task 0, as the coordinator of " + std::to_string(settings.tasks) + " tasks,");
  return listen_at(address, settings.family);
}

std::variant<Inheritance, int> launch_here(Settings& settings, const std::optional<Briefing>& briefing,
                                           const std::string& name) {
  const Int first_rank = briefing ? briefing->first_rank : 0;
  settings.tasks = briefing ? briefing->tasks : settings.tasks;
  settings.secret = briefing ? briefing->secret : random_bytes(kDigestBytes);
  settings.named_host = briefing ? briefing->host : "";
  settings.coordinator = briefing ? briefing->coordinator : loopback_address(settings);

  Inheritance inheritance{.reporter = make_shared_word()};
  if (first_rank == 0 && settings.tasks > 1) {
    settings.coordinator = inheritance.listener.emplace(listen_as_coordinator(settings, *settings.coordinator)).address;
  }
  if (briefing) {
    values::write_whole(STDOUT_FILENO, std::string(kPortNotice) + std::to_string(settings.coordinator->port) + "\n");
  }

  Children children(Children::Kind::kTasks);
  for (Int rank = first_rank; rank < first_rank + (briefing ? briefing->ranks : settings.tasks); ++rank) {
    if (children.fork()) {
      settings.rank = rank;
      if (briefing) {
        ::dup2(Descriptor(::open("/dev/null", O_RDONLY)).get(), STDIN_FILENO);
      }
      return inheritance;
    }
    inheritance.listener.reset();
  }
  supervise(children, briefing.has_value());

  const auto& failure = children.failure();
  // Only this process learns of a SIGKILL, which is often the kernel's answer to a lack of memory.
  if (failure && WIFSIGNALED(failure->wait_status) && !children.was_interrupted() &&
      (inheritance.claim_report() || WTERMSIG(failure->wait_status) == SIGKILL)) {
    values::write_whole(STDERR_FILENO, name + ": error: task " +
                                           std::to_string(first_rank + static_cast<Int>(failure->child)) + " on " +
                                           log::host_name() + " " + describe_ending(failure->wait_status) + "\n");
  }
  return children.exit_status();
}

}  // namespace parlance::transport::sockets
