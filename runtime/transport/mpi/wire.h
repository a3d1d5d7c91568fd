#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "runtime/transport/mpi/call.h"

namespace parlance::transport::mpi {

struct Requests {
  explicit Requests(Int most_pending = 0)
      : by_slot(static_cast<std::size_t>(most_pending) + 1, MPI_REQUEST_NULL), awaited(by_slot) {}

  std::vector<MPI_Request> by_slot;  ///< the last is spare
  std::vector<MPI_Request> awaited;  ///< where a named await lines its own up
};

inline Int bytes_in(const MPI_Status& status) {
  MPI_Count bytes = 0;
  MPI_Get_elements_x(&status, MPI_BYTE, &bytes);
  return bytes;
}

/// The calls on the clock, as runtime/execute/dispatch.h lists them. Errors go to the communicator's handler.
template <bool kSynchronous>
class Wire {
 public:
  Wire(Requests& requests, LargeTypes& types)
      : requests_(requests.by_slot.data()), awaited_(requests.awaited.data()), types_(types) {}

  void send(const execute::ReadyMessage& message) { send(message, small(message)); }
  void receive(const execute::ReadyMessage& message) { receive(message, small(message), MPI_STATUS_IGNORE); }
  void post_send(const execute::ReadyMessage& message, std::size_t slot) { post_send(message, small(message), slot); }

  void post_receive(const execute::ReadyMessage& message, std::size_t slot) {
    post_receive(message, small(message), slot);
  }

  void post(const execute::Instruction& instruction, std::size_t slot) {
    const execute::ReadyMessage& message = instruction.message;
    const Extent extent = types_.extent_of(message.size);
    instruction.sends ? post_send(message, extent, slot) : post_receive(message, extent, slot);
  }

  Int transfer(const execute::Instruction& instruction, std::size_t slot) {
    const execute::ReadyMessage& message = instruction.message;
    if (instruction.asynchronous) {
      post(instruction, slot);
    } else if (instruction.sends) {
      send(message, types_.extent_of(message.size));
    } else {
      MPI_Status status;
      receive(message, types_.extent_of(message.size), &status);
      return bytes_in(status);
    }
    return message.size;
  }

  void wait(std::size_t count) { MPI_Waitall(static_cast<int>(count), requests_, MPI_STATUSES_IGNORE); }

  std::vector<Int> wait_and_measure(std::size_t count) { return wait_and_measure(requests_, count); }

  void wait_for(std::span<const std::uint32_t> slots) {
    MPI_Waitall(static_cast<int>(slots.size()), line_up(slots), MPI_STATUSES_IGNORE);
  }

  std::vector<Int> wait_for_and_measure(std::span<const std::uint32_t> slots) {
    return wait_and_measure(line_up(slots), slots.size());
  }

  void collective(const execute::ReadyCollective& ready) { static_cast<Call&>(*ready.prepared).perform(); }

  void repeat_collective(const execute::ReadyCollective& ready, Int count) {
    static_cast<Call&>(*ready.prepared).repeat(count);
  }

  void post_collective(const execute::ReadyCollective& ready, std::size_t slot) {
    static_cast<Call&>(*ready.prepared).post(requests_ + slot, slot);
  }

 private:
  static Extent small(const execute::ReadyMessage& message) { return {static_cast<int>(message.size), MPI_BYTE}; }

  /// Leaves the slots idle.
  MPI_Request* line_up(std::span<const std::uint32_t> slots) {
    std::ranges::transform(slots, awaited_,
                           [&](std::uint32_t slot) { return std::exchange(requests_[slot], MPI_REQUEST_NULL); });
    return awaited_;
  }

  static std::vector<Int> wait_and_measure(MPI_Request* requests, std::size_t count) {
    std::vector<MPI_Status> statuses(count);
    MPI_Waitall(static_cast<int>(count), requests, statuses.data());
    std::vector<Int> sizes(count);
    std::ranges::transform(statuses, sizes.begin(), bytes_in);
    return sizes;
  }

  static void send(const execute::ReadyMessage& message, Extent extent) {
    (kSynchronous ? MPI_Ssend : MPI_Send)(message.data, extent.count, extent.type, message.peer, message.tag,
                                          MPI_COMM_WORLD);
  }

  static void receive(const execute::ReadyMessage& message, Extent extent, MPI_Status* status) {
    MPI_Recv(message.data, extent.count, extent.type, message.peer, message.tag, MPI_COMM_WORLD, status);
  }

  void post_send(const execute::ReadyMessage& message, Extent extent, std::size_t slot) {
    (kSynchronous ? MPI_Issend : MPI_Isend)(message.data, extent.count, extent.type, message.peer, message.tag,
                                            MPI_COMM_WORLD, requests_ + slot);
  }

  void post_receive(const execute::ReadyMessage& message, Extent extent, std::size_t slot) {
    MPI_Irecv(message.data, extent.count, extent.type, message.peer, message.tag, MPI_COMM_WORLD, requests_ + slot);
  }

  MPI_Request* requests_;
  MPI_Request* awaited_;
  LargeTypes& types_;
};

}  // namespace parlance::transport::mpi
