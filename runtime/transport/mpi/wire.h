#pragma once

#include <span>
#include <vector>

#include "runtime/execute/code.h"
#include "runtime/transport/mpi/collectives.h"
#include "runtime/transport/mpi/large_types.h"
#include "runtime/values/error.h"

namespace parlance::transport::mpi {

/// The calls on the clock, as runtime/execute/dispatch.h lists them. Errors go to the communicator's handler.
template <bool kSynchronous>
class Wire {
 public:
  Wire(MPI_Request* requests, LargeTypes& types, Collectives& collectives)
      : requests_(requests), types_(types), collectives_(collectives) {}

  void send(const execute::ReadyMessage& message) { send(message, small(message)); }
  void receive(const execute::ReadyMessage& message) { receive(message, small(message), MPI_STATUS_IGNORE); }
  void post_send(const execute::ReadyMessage& message, std::size_t slot) { post_send(message, small(message), slot); }

  void post_receive(const execute::ReadyMessage& message, std::size_t slot) {
    post_receive(message, small(message), slot);
  }

  Int transfer(const execute::Instruction& instruction, std::size_t slot) {
    const execute::ReadyMessage& message = instruction.message;
    const Extent extent = types_.extent_of(message.size);
    if (instruction.asynchronous) {
      instruction.sends ? post_send(message, extent, slot) : post_receive(message, extent, slot);
    } else if (instruction.sends) {
      send(message, extent);
    } else {
      MPI_Status status;
      receive(message, extent, &status);
      return bytes_in(status);
    }
    return message.size;
  }

  void wait(std::size_t count) { MPI_Waitall(static_cast<int>(count), requests_, MPI_STATUSES_IGNORE); }

  std::vector<Int> wait_and_measure(std::size_t count) {
    std::vector<MPI_Status> statuses(count);
    MPI_Waitall(static_cast<int>(count), requests_, statuses.data());
    std::vector<Int> sizes;
    sizes.reserve(count);
    for (const MPI_Status& status : statuses) {
      sizes.push_back(bytes_in(status));
    }
    return sizes;
  }

  void wait_for(std::span<const std::uint32_t> slots) { wait_for_and_measure(slots); }

  std::vector<Int> wait_for_and_measure(std::span<const std::uint32_t> slots) {
    std::vector<Int> sizes;
    for (const std::uint32_t slot : slots) {
      MPI_Status status;
      MPI_Wait(requests_ + slot, &status);
      sizes.push_back(bytes_in(status));
    }
    return sizes;
  }

  void collective(const execute::ReadyCollective& ready) { collectives_.perform(ready); }

  void post_collective(const execute::ReadyCollective& /*ready*/, std::size_t /*slot*/) {
    throw Error("asynchronous collectives cannot run yet");
  }

 private:
  static Extent small(const execute::ReadyMessage& message) { return {static_cast<int>(message.size), MPI_BYTE}; }

  static Int bytes_in(const MPI_Status& status) {
    MPI_Count bytes = 0;
    MPI_Get_elements_x(&status, MPI_BYTE, &bytes);
    return bytes;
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
  LargeTypes& types_;
  Collectives& collectives_;
};

}  // namespace parlance::transport::mpi
