#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/execute/routine.h"
#include "runtime/plan/collective_use.h"

namespace parlance::execute {

/// Our own asynchronous collectives, from their posting to their last step. They move only when `advance` is called.
///
/// Members post a group's collectives in one order, so all can deal them to the group's streams in turn. A stream is a
/// tag that no other group has, and carries one collective at a time. One that runs has a lane: room for the two
/// messages of a step, and scratch memory that is its alone.
class PendingCollectives {
 public:
  static constexpr Int kMostStreamsOfGroup = 256;

  /// The transport's side. No call may wait.
  class Carrier {
   public:
    virtual ~Carrier() = default;

    /// One of the messages may be null, and sizes may exceed an int. Both stay where they are until `is_done`.
    virtual void start(std::size_t lane, const ReadyMessage* send, const ReadyMessage* receive,
                       std::int32_t stream) = 0;
    virtual bool is_done(std::size_t lane) = 0;

    /// The collective that was posted in that slot has taken its last step.
    virtual void finish(std::size_t slot) = 0;
  };

  /// The scratch memory of the collectives of one magnitude.
  struct Demand {
    Int bytes = 0;
    Int count = 0;
  };

  struct Setup {
    std::vector<std::optional<Int>> group_numbers;  ///< by GroupId; the same on all members, and from 0
    Int streams_of_group = 1;
    Int lanes = 0;
    std::array<Demand, plan::kMagnitudes> scratch{};
  };

  explicit PendingCollectives(const Setup& setup);

  void set_carrier(Carrier& carrier) { carrier_ = &carrier; }
  [[nodiscard]] std::size_t lane_count() const { return lanes_.size(); }

  /// What a routine is linked to. Its addresses are moved to its lane's memory as it runs.
  [[nodiscard]] std::byte* nominal_scratch(std::uint8_t magnitude) { return pools_[magnitude].blocks.front().data(); }

  /// The routine stays where it is until it has finished. It starts at the next `advance`.
  void post(Routine& routine, std::size_t slot);

  [[nodiscard]] bool is_busy() const { return !running_.empty(); }

  /// Takes steps until each collective has finished or waits for a message. Returns whether it took any.
  bool advance();

 private:
  struct Stream {
    std::int32_t number = 0;
    Routine* last = nullptr;  ///< of those that have not finished
  };

  struct Group {
    std::vector<Stream> streams;
    std::size_t turn = 0;
  };

  struct Pool {
    Int bytes = 0;
    std::vector<Scratch> blocks;
    std::vector<std::byte*> idle;
  };

  struct Lane {
    Routine* routine = nullptr;
    Stream* stream = nullptr;
    std::byte* scratch = nullptr;  ///< null if it needs none
    std::span<const ReadyStep> steps_left;
    std::optional<StepWalk> walk;
    ReadyStep step;
    bool is_waiting = false;
  };

  void begin(Lane& lane, Routine& routine);
  void end(Lane& lane);
  bool fetch_step(Lane& lane);
  bool advance(Lane& lane);

  Carrier* carrier_ = nullptr;
  std::vector<Group> groups_;  ///< by GroupId
  std::array<Pool, plan::kMagnitudes> pools_;
  std::vector<Lane> lanes_;
  std::vector<Lane*> idle_;
  std::vector<Lane*> running_;  ///< in the order of their posting
};

}  // namespace parlance::execute
