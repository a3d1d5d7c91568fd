#pragma once

#include <ranges>

#include "runtime/transport/mpi/wire.h"

namespace parlance::transport::mpi {

/// A Wire for the few programs that use the Background, which it advances in every call and every wait.
template <bool kSynchronous>
class AttentiveWire {
 public:
  AttentiveWire(Requests& requests, LargeTypes& types, Background& background)
      : plain_(requests, types), requests_(requests.by_slot), background_(background) {}

  void send(const execute::ReadyMessage& message) {
    if (background_.is_busy()) {
      plain_.post_send(message, spare_slot());
      wait_for_spare(MPI_STATUS_IGNORE);
    } else {
      plain_.send(message);
    }
  }

  void receive(const execute::ReadyMessage& message) {
    if (background_.is_busy()) {
      plain_.post_receive(message, spare_slot());
      wait_for_spare(MPI_STATUS_IGNORE);
    } else {
      plain_.receive(message);
    }
  }

  void post_send(const execute::ReadyMessage& message, std::size_t slot) {
    plain_.post_send(message, slot);
    background_.advance();
  }

  void post_receive(const execute::ReadyMessage& message, std::size_t slot) {
    plain_.post_receive(message, slot);
    background_.advance();
  }

  Int transfer(const execute::Instruction& instruction, std::size_t slot) {
    if (instruction.asynchronous || !background_.is_busy()) {
      const Int size = plain_.transfer(instruction, slot);
      background_.advance();
      return size;
    }
    plain_.post(instruction, spare_slot());
    MPI_Status status;
    wait_for_spare(&status);
    return instruction.sends ? instruction.message.size : bytes_in(status);
  }

  void wait(std::size_t count) {
    attend(std::views::iota(std::size_t{0}, count));
    plain_.wait(count);
  }

  std::vector<Int> wait_and_measure(std::size_t count) {
    attend(std::views::iota(std::size_t{0}, count));
    return plain_.wait_and_measure(count);
  }

  void wait_for(std::span<const std::uint32_t> slots) {
    attend(slots);
    plain_.wait_for(slots);
  }

  std::vector<Int> wait_for_and_measure(std::span<const std::uint32_t> slots) {
    attend(slots);
    return plain_.wait_for_and_measure(slots);
  }

  void collective(const execute::ReadyCollective& ready) {
    background_.advance();
    plain_.collective(ready);
  }

  void post_collective(const execute::ReadyCollective& ready, std::size_t slot) {
    plain_.post_collective(ready, slot);
    background_.advance();
  }

 private:
  [[nodiscard]] std::size_t spare_slot() const { return requests_.size() - 1; }

  void wait_for_spare(MPI_Status* status) {
    background_.attend(requests_.back());
    MPI_Wait(&requests_.back(), status);
  }

  template <typename Slots>
  void attend(const Slots& slots) {
    background_.advance();
    for (const std::size_t slot : slots) {
      background_.complete(slot);
      background_.attend(requests_[slot]);
    }
  }

  Wire<kSynchronous> plain_;
  std::span<MPI_Request> requests_;
  Background& background_;
};

}  // namespace parlance::transport::mpi
