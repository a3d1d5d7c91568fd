#pragma once

#include <queue>
#include <utility>

#include "backends/interpret/evaluate/foresight.h"
#include "backends/interpret/schedule/board.h"
#include "backends/interpret/timed/groups.h"
#include "backends/interpret/timed/path_tracker.h"

namespace parlance::interpret {

/// Runs the processors' plans on a modelled machine.
///
/// A processor runs ahead until it must wait, and only then does the network take its next event. That is safe because
/// an event releases processors at its own time or later, so nothing that they do can precede it. The exception is one
/// that has run out of plan: time stops at its clock until the next piece comes.
class TimedScheduler final : public Board {
 public:
  TimedScheduler(const ir::Program& program, const Setup& setup, Network& network, const Foresight& foresight,
                 const Budget& budget, Pulse pulse);

  void run(Piece piece) override;
  [[nodiscard]] std::vector<PathShare> critical_path() const override;
  [[nodiscard]] const char* collective_noun() const override { return "collective message"; }
  [[nodiscard]] bool collectives_finish_at_once() const override { return false; }

 private:
  using Waiter = Flight::Waiter;

  /// Within a node nothing holds a sender back, so at this many unmatched messages it lets the others catch up.
  static constexpr std::uint32_t kFurthestAhead = 256;

  /// What a processor has beside a Pending.
  struct Inbox {
    FlightId first = kNoFlight;  ///< of those that have arrived, chained by their first links
  };

  /// What a processor has beside its Task. A call is a blocking operation or one step of a collective.
  struct Errands {
    FlightId received = kNoFlight;  ///< by the call
    std::uint8_t unfinished_in_call = 0;
    bool is_far_ahead = false;
    bool has_taken_turn = false;
    bool combines = false;  ///< what the call receives
    Inbox inbox;
  };

  /// How far a member has come in a collective.
  struct Cursors {
    collectives::Cursor even;
    collectives::VaryingCursor varying;
  };

  /// What only a listener is told of a processor's entry.
  struct Stamp {
    Time posted = 0;
    std::uint32_t sequence = 0;  ///< of its own last send; its pending collectives' have numbers too
  };

  /// The same beside a Share.
  struct Runner {
    Time end_of_send = 0;
    FlightId received = kNoFlight;
    int unfinished = 0;
    bool combines = false;
    Cursors cursors;
  };

  /// The names or shares at the ends of a flight, where its waiters are such.
  struct Owners {
    std::uint32_t sender = 0;
    std::uint32_t receiver = 0;
  };

  [[nodiscard]] double microseconds(Time span) const override;
  [[nodiscard]] Time posted_by(std::size_t processor) const override { return stamps_[processor].posted; }
  [[nodiscard]] std::uint32_t sequence_of(std::size_t processor) const override { return stamps_[processor].sequence; }
  Errands& errands_of(std::int32_t processor) { return errands_[static_cast<std::size_t>(processor)]; }

  Inbox& inbox_of(std::int32_t processor, NameId name) {
    if (name != kUnnamed) [[unlikely]] {
      return named_inboxes_.of(processor, name);
    }
    return errands_of(processor).inbox;
  }

  Int take_bytes_to_handle(std::int32_t processor, NameId name) {
    return bytes_to_handle_.is_used(name) ? std::exchange(bytes_to_handle_.of(processor, name), 0) : 0;
  }

  void drain();
  bool take_next_event();
  void advance(std::int32_t processor, Task& task);
  void note_idle(std::int32_t processor, const Task& task);
  void release(std::int32_t processor, Task& task);

  /// False at first, and true when it is asked again: by then all else that is earlier has happened.
  bool take_turn(std::int32_t processor, Task& task);

  // These return false if the processor must wait, and otherwise have finished the entry.
  bool start(std::int32_t processor, Task& task, const Operation& operation);
  bool finish(std::int32_t processor, Task& task, const Operation& operation);
  bool start_message(std::int32_t processor, Task& task, const Operation& operation);
  bool continue_collective(std::int32_t processor, Task& task, const Operation& operation);

  void post_send(std::int32_t receiver, Posting&& posting, Waiter waiter);
  void post_receive(std::int32_t receiver, Posting&& posting, Waiter waiter);
  // These fill in the rest of the posting.
  void enter_send(std::int32_t receiver, Posting& posting, Waiter waiter, Time ready, PathTracker::Clock clock);
  void enter_receive(std::int32_t receiver, Posting& posting, Waiter waiter, Time posted, PathTracker::Clock clock);
  void pair(std::int32_t receiver, const Posting& send, const Posting& receive);
  void launch(FlightId id);
  void deliver(const Delivery& delivery);
  void follow_send(FlightId id, SiteId site, PathTracker::Clock clock);
  void follow_delivery(const Delivery& delivery);
  void hand_over(FlightId id, Flight& flight);
  void settle(std::int32_t processor, Task& task, Waiter waiter);
  void settle_awaited(std::int32_t processor, NameId name);
  void take(std::int32_t processor, Task& task, FlightId id, SiteId site);
  void wait_for_ends(std::int32_t processor, Task& task, Waiter waiter);
  void end_call(std::int32_t processor, Task& task, SiteId site);
  void end_await(std::int32_t processor, Task& task, const Operation& operation);
  void empty_into_arrivals(Inbox& inbox);
  void take_arrivals(std::int32_t processor, Task& task, SiteId site);

  // timed_scheduler_pending.cpp
  [[nodiscard]] PathTracker::Clock clock_of(ShareId id) const {
    return static_cast<PathTracker::Clock>(setup_.tasks + id);
  }
  void start_collective(std::int32_t processor, Task& task, const Operation& operation);
  void spend(ShareId id, Time PathShare::* activity, Time span);
  void continue_share(ShareId id);
  void end_step(ShareId id);
  void settle_share(ShareId id);
  void continue_shares();
  Owners& owners_of(FlightId id);
  PathTracker::Ends sender_of(FlightId id, const Flight& flight);
  void end_owned_send(const Delivery& delivery, const Flight& flight);
  void hand_over_to_owner(FlightId id, Flight& flight);
  void end_awaiting_names(std::int32_t processor, Task& task, const Operation& operation);

  // timed_scheduler_local.cpp
  bool act(std::int32_t processor, Task& task, const Operation& operation);
  bool meet(std::int32_t processor, const Operation& operation);
  void start_batch(std::int32_t last, Trials& trials);
  void end_batch(std::int32_t processor, Task& task, const Operation& operation);

  /// At the kMeet or kTest before the loop, to which a negative count goes back afterwards.
  void begin_batch(std::int32_t processor, const Task& task, Int count);
  bool test_if_all_wait();

  void spend(std::int32_t processor, Task& task, SiteId site, Time PathShare::* activity, Time span) {
    task.done = after(task.done, span);
    if (paths_) [[unlikely]] {
      paths_->spend(processor, site, activity, span);
    }
  }

  void handle(std::int32_t processor, Task& task, SiteId site, Int bytes) {
    spend(processor, task, site, &PathShare::working, times(bytes, costs_.touch_per_byte));
  }

  void complete(std::int32_t processor, const Task& task, const Operation& operation) {
    if (setup_.listener != nullptr) [[unlikely]] {
      publish(processor, *task.at, operation, posted_by(static_cast<std::size_t>(processor)), task.done);
    }
  }

  Network& network_;
  Flights& flights_;
  const Foresight& foresight_;
  const Costs costs_;
  const bool follows_messages_;  ///< for the critical path or a listener
  std::vector<Errands> errands_;
  std::vector<Cursors> cursors_;  ///< empty until a collective blocks
  std::vector<Stamp> stamps_;     ///< empty without a listener
  std::vector<SiteId> sites_;     ///< by flight, if it follows messages
  std::vector<std::int32_t> runnable_;
  std::vector<std::int32_t> running_;
  ByName<Inbox> named_inboxes_;
  ByName<Int> bytes_to_handle_;  ///< at the AWAIT
  std::deque<Runner> runners_;   ///< by share
  std::vector<ShareId> runnable_shares_;
  std::vector<Owners> owners_;  ///< by flight
  bool all_wait_for_test_ = false;

  /// Those that wait for the network to catch up with their clocks.
  std::priority_queue<std::pair<Time, std::int32_t>, std::vector<std::pair<Time, std::int32_t>>, std::greater<>> ahead_;
  Time horizon_ = kNever;
  std::uint32_t next_sentence_ = 0;
  std::vector<Delivery> deliveries_;
  std::vector<std::pair<Time, FlightId>> arrivals_;
  std::optional<PathTracker> paths_;
};

}  // namespace parlance::interpret
