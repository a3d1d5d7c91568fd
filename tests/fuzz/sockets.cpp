// Any bytes as a script for the peers of a task: frames to a channel, or control messages to the coordinator. All
// sockets are pairs within this process.

#include <algorithm>
#include <array>
#include <deque>
#include <future>

#include "runtime/transport/sockets/channels/framed_channel.h"
#include "runtime/transport/sockets/coordinator.h"
#include "runtime/transport/sockets/socket_link.h"
#include "runtime/values/packing.h"
#include "tests/fuzz/target.h"

namespace parlance::fuzz {
namespace {

using namespace transport::sockets;
using values::pack;

/// Gives zeros once it has run out.
class Script {
 public:
  explicit Script(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool has_more() const { return !rest_.empty(); }

  std::string_view bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::size_t below(std::size_t limit) { return has_more() ? static_cast<unsigned char>(bytes(1)[0]) % limit : 0; }
  Int small() { return static_cast<Int>(below(256)); }
  std::int32_t tag() { return static_cast<std::int32_t>(below(4)) - 1; }

  /// Around the sizes at which a channel changes its ways.
  Int size() {
    constexpr std::array<Int, 12> kSizes{0, 1, 2, 3, 16, 4096, 4097, 30'000, 65'472, 65'473, 65'537, 300'000};
    return kSizes[below(kSizes.size())];
  }

  Int any_number() { return below(4) == 0 ? static_cast<Int>(std::uint64_t{below(256)} << below(57)) : size(); }

 private:
  std::string_view rest_;
};

/// A channel and the requests that were posted to it.
class End {
 public:
  struct Message {
    std::vector<std::byte> bytes;
    Request request;
  };

  End(Descriptor socket, Int credit) : channel_(SocketLink(std::move(socket), 1), credit) {}

  void send(std::int32_t tag, Int size, std::byte filling) { channel_.send(add(tag, size, filling).request); }

  const Message& receive(std::int32_t tag, Int size) {
    Message& message = add(tag, size, std::byte{0});
    channel_.receive(message.request);
    return message;
  }

  bool advance(Reading reading) {
    const bool has_read = channel_.read(reading);
    return channel_.write() || has_read;
  }

  [[nodiscard]] Int unfinished() const { return unfinished_; }

 private:
  Message& add(std::int32_t tag, Int size, std::byte filling) {
    Message& message = messages_.emplace_back(Message{std::vector(static_cast<std::size_t>(size), filling)});
    message.request = {.data = message.bytes.data(), .size = size, .tag = tag, .unfinished = &++unfinished_};
    return message;
  }

  Int unfinished_ = 0;
  std::deque<Message> messages_;
  FramedChannel<SocketLink> channel_;
};

Reading any_reading(Script& script) { return script.below(2) == 0 ? Reading::kWanted : Reading::kEverything; }

void put(const Descriptor& socket, std::string_view bytes) {
  ::send(socket.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

/// Returns whether anything came.
bool drain(const Descriptor& socket, int flags) {
  static std::array<char, 1 << 18> ignored;
  return ::recv(socket.get(), ignored.data(), ignored.size(), flags) > 0;
}

/// The peer writes any headers, with the right parity or not, and any payloads.
void face_a_broken_peer(Script& script) {
  auto [near, far] = socket_pair();
  End end(std::move(near), kFirstCredit << script.below(3));
  try {
    while (script.has_more()) {
      const std::size_t action = script.below(7);
      if (action == 0) {
        const Header header{static_cast<FrameKind>(script.below(8)), script.any_number(), script.tag(),
                            script.any_number()};
        put(far, {reinterpret_cast<const char*>(&header), sizeof(header)});
      } else if (action == 1) {
        put(far, script.bytes(script.below(40)));
      } else if (action == 2) {
        put(far, std::string(static_cast<std::size_t>(script.size()), 'x'));
      } else if (action == 3) {
        drain(far, MSG_DONTWAIT);
      } else if (action == 4) {
        end.advance(any_reading(script));
      } else {
        const std::int32_t tag = script.tag();
        action == 5 ? end.send(tag, script.size(), std::byte{1}) : void(end.receive(tag, script.size()));
      }
    }
  } catch (const Error&) {
    return;
  } catch (const SizesDiffer&) {
    return;
  }
}

/// Two sound channels, in any order of posting and progress, must deliver every message to its own receive.
void face_a_sound_peer(Script& script) {
  struct Sent {
    std::size_t receiver;
    std::int32_t tag;
    Int size;
    std::byte filling;
    const End::Message* receive = nullptr;
  };
  auto [near, far] = socket_pair();
  std::array<End, 2> ends{End(std::move(near), kFirstCredit << script.below(3)), End(std::move(far), kFirstCredit)};
  std::vector<Sent> messages;
  std::deque<std::size_t> unsent;
  const auto send_next = [&] {
    const Sent& message = messages[unsent.front()];
    ends[1 - message.receiver].send(message.tag, message.size, message.filling);
    unsent.pop_front();
  };
  const auto receive = [&](Sent& message) {
    message.receive = &ends[message.receiver].receive(message.tag, message.size);
  };

  while (script.has_more()) {
    const std::size_t action = script.below(4);
    const std::size_t side = script.below(2);
    if (action == 0) {
      unsent.push_back(messages.size());
      messages.push_back({side, script.tag(), script.size(), static_cast<std::byte>(1 + messages.size() % 255)});
    } else if (action == 1 && !unsent.empty()) {
      send_next();
    } else if (action == 2) {
      const std::int32_t tag = script.tag();
      const auto next = std::ranges::find_if(messages, [&](const Sent& message) {
        return message.receiver == side && message.tag == tag && message.receive == nullptr;
      });
      if (next != messages.end()) {
        receive(*next);
      }
    } else {
      ends[side].advance(any_reading(script));
    }
  }

  while (!unsent.empty()) {
    send_next();
  }
  for (Sent& message : messages) {
    if (message.receive == nullptr) {
      receive(message);
    }
  }
  while (ends[0].advance(Reading::kWanted) || ends[1].advance(Reading::kWanted)) {
  }
  require(ends[0].unfinished() == 0 && ends[1].unfinished() == 0, "all messages finish");
  for (const Sent& message : messages) {
    const std::vector<std::byte> expected(static_cast<std::size_t>(message.size), message.filling);
    require(std::string_view(reinterpret_cast<const char*>(expected.data()), expected.size()) ==
                std::string_view(reinterpret_cast<const char*>(message.receive->bytes.data()), expected.size()),
            "a message arrives as it was sent");
  }
}

std::string any_control_message(Script& script, Int line, Int tasks) {
  const std::size_t form = script.below(8);
  if (form == 0) {
    return std::string(script.bytes(script.below(40)));
  }
  if (form < 3) {
    return pack(pack(static_cast<Int>(Topic::kJoin), form == 1 ? line : script.small(), tasks, "host", "program"));
  }
  std::string message = pack(static_cast<Int>(script.below(12)));
  for (std::size_t fields = script.below(5); fields > 0; --fields) {
    message += script.below(2) == 0 ? pack(script.any_number()) : pack(script.bytes(script.below(9)));
  }
  return pack(message);
}

/// Callers that have proved the secret say anything, and hang up. The coordinator must hang up in its turn.
void face_broken_members(Script& script) {
  const auto tasks = static_cast<Int>(1 + script.below(3));
  std::array<std::string, 4> speeches;
  while (script.has_more()) {
    const std::size_t line = script.below(speeches.size());
    speeches[line] += any_control_message(script, static_cast<Int>(line), tasks);
  }

  const Settings settings;
  std::optional<Coordinator> coordinator;
  Switchboard switchboard(settings, {});
  coordinator.emplace(switchboard, tasks);
  std::vector<std::pair<Descriptor, Descriptor>> lines;
  for (const std::string& speech : speeches) {
    if (!speech.empty()) {
      put(lines.emplace_back(socket_pair()).first, speech);
      ::shutdown(lines.back().first.get(), SHUT_WR);
    }
  }
  // All at once, so that an input has one order of events.
  std::promise<void> admitted;
  switchboard.run_there([&] {
    for (auto& [caller, callee] : lines) {
      coordinator->admit(std::move(callee));
    }
    admitted.set_value();
  });
  admitted.get_future().wait();
  for (const auto& [caller, callee] : lines) {
    while (drain(caller, 0)) {
    }
  }
}

void face_a_stranger(Script& script) {
  const std::string challenge(kChallengeBytes, 'c');
  require(!read_greeting("secret", challenge, script.bytes(kGreetingBytes)), "a greeting needs the secret");
}

}  // namespace

void try_input(std::string_view input) {
  constexpr std::array kScenes{face_a_broken_peer, face_a_sound_peer, face_broken_members, face_a_stranger};
  Script script(input);
  kScenes[script.below(kScenes.size())](script);
}

}  // namespace parlance::fuzz
