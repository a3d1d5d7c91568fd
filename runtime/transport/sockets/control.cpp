#include "runtime/transport/sockets/control.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <cerrno>
#include <thread>

#include "runtime/execute/ending.h"
#include "runtime/log/system_facts.h"
#include "runtime/values/packing.h"

namespace parlance::transport::sockets {
namespace {

using execute::Ending;
using namespace std::chrono_literals;

/// For the coordinator to give its verdict.
constexpr auto kPatience = 1s;

/// Namespaces and containers may share one name, so the address tells them apart.
std::string describe_host(const std::string& known_as) {
  const std::string name = log::host_name();
  const bool adds_nothing = known_as.empty() || known_as == name || known_as[0] == '@';
  return adds_nothing ? name : name + " (" + known_as + ")";
}

}  // namespace

Control::Control(const Settings& settings, std::optional<Listener> listener, const std::string& likeness)
    : settings_(settings),
      bell_(::eventfd(0, EFD_CLOEXEC)),
      switchboard_(settings, [this](const Call& call, Descriptor socket) { on_call(call, std::move(socket)); }) {
  if (!bell_.is_open()) {
    fail_to("make an event descriptor");
  }
  const auto rank = static_cast<std::int32_t>(*settings.rank);
  Descriptor socket;
  if (rank == 0) {
    auto [near, far] = socket_pair();
    coordinator_.emplace(switchboard_, settings.tasks).admit(std::move(far));
    socket = std::move(near);
    local_host_ = settings.coordinator ? settings.coordinator->host : "";
  } else {
    socket = dial(*settings.coordinator, {Purpose::kControl, rank, 0}, settings,
                  settings.named_host.empty() ? Callee::kMayBeLate : Callee::kListening);
    local_host_ = local_host_of(socket);
    hosts_[0] = settings.coordinator->is_unix() ? log::host_name() : settings.coordinator->host;
  }
  const bool is_loopback = local_host_ == "127.0.0.1" || local_host_ == "::1";
  host_ = describe_host(!settings.named_host.empty() || is_loopback ? settings.named_host : local_host_);

  line_ = switchboard_.attach(std::move(socket), {[this](auto, std::string_view message) { on_message(message); },
                                                  [this](auto, const std::string& why) {
                                                    if (!is_finished_) {
                                                      Ending::stop_because("lost " + name_of(0) + " (" + why + ")");
                                                    }
                                                  }});
  if (listener) {
    // Task 0 joins first, so that it is the one with which the others are compared.
    wait_ = [&](int /*bell*/) {
      switchboard_.answer(std::move(*listener));
      if (!await_answer(static_cast<int>(settings.join_seconds * 1000))) {
        switchboard_.run_there([this] { coordinator_->stop_waiting(settings_.join_seconds); });
      }
    };
  }
  const std::string coordinator_host = ask(Topic::kJoin, values::pack(*settings.rank, settings.tasks, host_, likeness));
  name_host_of(0, coordinator_host);
  wait_ = nullptr;
}

void Control::on_call(const Call& call, Descriptor socket) {
  if (call.purpose == Purpose::kControl && coordinator_) {
    coordinator_->admit(std::move(socket));
  } else if (call.purpose == Purpose::kWatch) {
    watch(std::move(socket), call.caller);
  } else if (call.purpose == Purpose::kData) {
    const std::lock_guard guard(mutex_);
    callers_[call.caller] = std::move(socket);
  }
}

void Control::on_message(std::string_view message) {
  values::Unpacker fields(message);
  const auto topic = static_cast<Topic>(fields.number());
  if (topic == Topic::kVerdict) {
    has_verdict_ = true;
    Ending::stop_because(std::string(fields.rest()));
  }
  is_finished_ = topic == Topic::kFinish;
  const std::lock_guard guard(mutex_);
  answer_ = fields.rest();
  ::eventfd_write(bell_.get(), 1);
  if (after_answer_) {
    after_answer_();
  }
}

void Control::after_each_answer(std::function<void()> call) {
  const std::lock_guard guard(mutex_);
  after_answer_ = std::move(call);
}

void Control::tell(Topic topic, std::string_view rest) {
  switchboard_.send(line_, std::make_shared<const std::string>(values::pack(static_cast<Int>(topic)).append(rest)));
}

bool Control::await_answer(int milliseconds) const {
  pollfd bell{.fd = bell_.get(), .events = POLLIN};
  int ready = 0;
  do {
    ready = ::poll(&bell, 1, milliseconds);
  } while (ready < 0 && errno == EINTR);
  return ready > 0;
}

std::string Control::ask(Topic topic, std::string_view question) {
  is_finishing_ = topic == Topic::kFinish;
  tell(topic, question);
  if (wait_) {
    wait_(bell_.get());
  }
  for (eventfd_t rings = 0; ::eventfd_read(bell_.get(), &rings) != 0;) {
    if (errno != EINTR) {
      fail_to("wait for the other tasks");
    }
  }
  const std::lock_guard guard(mutex_);
  return std::move(answer_);
}

Int Control::minimum(Int value) { return values::Unpacker(ask(Topic::kMinimum, values::pack(value))).number(); }

void Control::sum(std::span<std::uint64_t> values) {
  const std::string sums = ask(Topic::kSum, {reinterpret_cast<char*>(values.data()), values.size_bytes()});
  sums.copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
}

bool Control::works_everywhere(const std::function<void()>& step) {
  try {
    step();
  } catch (const std::exception&) {
    minimum(0);
    throw;
  }
  return minimum(1) == 1;
}

std::vector<std::string> Control::gather(std::string_view text) {
  const std::string all = ask(Topic::kJoinTexts, values::pack(text));
  std::vector<std::string> texts;
  for (values::Unpacker fields(all); fields.has_more();) {
    texts.push_back(fields.text());
  }
  return texts;
}

std::map<std::int32_t, std::string> Control::deliver(const std::map<std::int32_t, std::string>& letters) {
  std::string bag;
  for (const auto& [task, text] : letters) {
    bag += values::pack(task, text);
  }
  bag = ask(Topic::kDeliver, bag);
  std::map<std::int32_t, std::string> received;
  for (values::Unpacker fields(bag); fields.has_more();) {
    const auto sender = static_cast<std::int32_t>(fields.number());
    received[sender] = fields.text();
  }
  return received;
}

std::map<std::int32_t, Descriptor> Control::stop_answering() {
  switchboard_.stop_answering();
  const std::lock_guard guard(mutex_);
  return std::move(callers_);
}

void Control::watch(Descriptor socket, std::int32_t peer) {
  const auto on_close = [this, peer](auto, const std::string& why) {
    // Once this task is done, the peer may be gone for good reason, and only the coordinator knows.
    if (is_finishing_) {
      report_missing(peer, why);
    } else {
      // This thread must stay free to hear the verdict.
      std::thread([this, peer, why] { miss(peer, why); }).detach();
    }
  };
  switchboard_.attach(std::move(socket), {[](auto, auto) { throw Error("it sent garbage"); }, on_close});
}

void Control::name_host_of(std::int32_t peer, const std::string& host) {
  const std::lock_guard guard(mutex_);
  hosts_[peer] = host;
}

std::string Control::name_of(std::int32_t peer) {
  const std::lock_guard guard(mutex_);
  return "task " + std::to_string(peer) + " on " + hosts_[peer];
}

void Control::report_missing(std::int32_t peer, const std::string& why) {
  tell(Topic::kMissing, values::pack(peer, why));
}

// The peer may have ended only because another was lost, so the coordinator has the first word.
void Control::miss(std::int32_t peer, const std::string& why) {
  report_missing(peer, why);
  std::this_thread::sleep_for(kPatience);
  // A silent coordinator is named first, since its loss ends the other tasks one by one.
  const std::string coordinator = peer == 0 ? "" : name_of(0) + " (it does not answer) and ";
  Ending::stop_because("lost " + coordinator + name_of(peer) + " (" + why + ")");
}

void Control::confess() {
  tell(Topic::kFailed, "");
  for (const auto deadline = std::chrono::steady_clock::now() + kPatience;
       !has_verdict_ && std::chrono::steady_clock::now() < deadline;) {
    std::this_thread::sleep_for(1ms);
  }
}

}  // namespace parlance::transport::sockets
