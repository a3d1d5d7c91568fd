#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runtime/execute/pending_collectives.h"
#include "runtime/transport/sockets/channels/mesh.h"

namespace parlance::transport::sockets {

/// The calls on the clock, as runtime/execute/dispatch.h lists them. It throws what a Channel does.
template <typename Link>
class Wire final : private execute::PendingCollectives::Carrier {
 public:
  /// `collectives` is null if none is asynchronous.
  Wire(Mesh<Link>& mesh, Int most_pending, execute::PendingCollectives* collectives)
      : mesh_(mesh), pending_(static_cast<std::size_t>(most_pending)), collectives_(collectives) {
    if (collectives != nullptr) {
      lanes_.resize(collectives->lane_count());
      collectives->set_carrier(*this);
      mesh.set_background(*collectives);
    }
  }

  void send(const execute::ReadyMessage& message) {
    start_send(message, message.tag);
    mesh_.complete(blocking_);
  }

  void receive(const execute::ReadyMessage& message) {
    start_receive(message, message.tag);
    mesh_.complete(blocking_);
  }

  void post_send(const execute::ReadyMessage& message, std::size_t slot) {
    mesh_.send(message.peer, prepare(pending_[slot], message, message.tag, unfinished_));
    mesh_.nudge();
  }

  void post_receive(const execute::ReadyMessage& message, std::size_t slot) {
    mesh_.receive(message.peer, prepare(pending_[slot], message, message.tag, unfinished_));
    mesh_.nudge();
  }

  Int transfer(const execute::Instruction& instruction, std::size_t slot) {
    if (instruction.asynchronous) {
      instruction.sends ? post_send(instruction.message, slot) : post_receive(instruction.message, slot);
    } else {
      instruction.sends ? send(instruction.message) : receive(instruction.message);
    }
    return instruction.message.size;
  }

  void wait(std::size_t /*count*/) { mesh_.complete(unfinished_); }

  /// A channel has compared each size already.
  std::vector<Int> wait_and_measure(std::size_t count) {
    wait(count);
    std::vector<Int> sizes(count);
    for (std::size_t slot = 0; slot < count; ++slot) {
      sizes[slot] = pending_[slot].size;
    }
    return sizes;
  }

  void wait_for(std::span<const std::uint32_t> slots) {
    for (const std::uint32_t slot : slots) {
      if (Request& request = pending_[slot]; request.unfinished != nullptr) {
        --unfinished_;
        request.unfinished = &++blocking_;
      }
    }
    mesh_.complete(blocking_);
  }

  std::vector<Int> wait_for_and_measure(std::span<const std::uint32_t> slots) {
    wait_for(slots);
    std::vector<Int> sizes;
    sizes.reserve(slots.size());
    for (const std::uint32_t slot : slots) {
      sizes.push_back(pending_[slot].size);
    }
    return sizes;
  }

  void collective(const execute::ReadyCollective& ready) {
    mesh_.nudge();
    routine_of(ready).perform(*this);
  }

  /// The slot's request only stands for the collective among what is awaited.
  void post_collective(const execute::ReadyCollective& ready, std::size_t slot) {
    prepare(pending_[slot], {}, kCollectiveTag, unfinished_);
    collectives_->post(routine_of(ready), slot);
    mesh_.nudge();
  }

  /// One step of a collective. Nothing is read before the task waits, so the receive may as well come second.
  void step(const execute::ReadyMessage* send, const execute::ReadyMessage* receive) {
    if (send != nullptr) {
      start_send(*send, kCollectiveTag);
    }
    if (receive != nullptr) {
      start_receive(*receive, kCollectiveTag);
    }
    mesh_.complete(blocking_);
  }

  /// Nothing for a blocking request.
  [[nodiscard]] std::optional<std::size_t> slot_of(const Request& request) const {
    const bool is_pending =
        !std::less()(&request, pending_.data()) && std::less()(&request, pending_.data() + pending_.size());
    return is_pending ? std::optional<std::size_t>(&request - pending_.data()) : std::nullopt;
  }

 private:
  struct Lane {
    Request send;
    Request receive;
    Int unfinished = 0;
  };

  static execute::Routine& routine_of(const execute::ReadyCollective& ready) {
    return static_cast<execute::Routine&>(*ready.prepared);
  }

  void start(std::size_t number, const execute::ReadyMessage* send, const execute::ReadyMessage* receive,
             std::int32_t stream) override {
    Lane& lane = lanes_[number];
    if (receive != nullptr) {
      mesh_.receive(receive->peer, prepare(lane.receive, *receive, kFirstStreamTag - stream, lane.unfinished));
    }
    if (send != nullptr) {
      mesh_.send(send->peer, prepare(lane.send, *send, kFirstStreamTag - stream, lane.unfinished));
    }
  }

  bool is_done(std::size_t lane) override { return lanes_[lane].unfinished == 0; }
  void finish(std::size_t slot) override { pending_[slot].finish(); }

  void start_send(execute::ReadyMessage rest, std::int32_t tag) {
    if (!mesh_.send_at_once(rest.peer, rest.data, rest.size)) {
      mesh_.send(rest.peer, prepare(blocking_send_, rest, tag, blocking_));
    }
  }

  void start_receive(execute::ReadyMessage rest, std::int32_t tag) {
    if (!mesh_.receive_at_once(rest.peer, rest.data, rest.size)) {
      mesh_.receive(rest.peer, prepare(blocking_receive_, rest, tag, blocking_));
    }
  }

  static Request& prepare(Request& request, const execute::ReadyMessage& message, std::int32_t tag, Int& unfinished) {
    request.data = message.data;
    request.size = message.size;
    request.tag = tag;
    request.unfinished = &unfinished;
    ++unfinished;
    return request;
  }

  Mesh<Link>& mesh_;
  Request blocking_send_;
  Request blocking_receive_;
  Int blocking_ = 0;
  std::vector<Request> pending_;
  Int unfinished_ = 0;
  execute::PendingCollectives* collectives_;
  std::vector<Lane> lanes_;
};

}  // namespace parlance::transport::sockets
