#pragma once

// A run as a diagram wants it: events, with each message's two ends and each collective's members joined up.

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "backends/interpret/interpreter.h"

namespace parlance::interpret {

inline constexpr Int kNoNumber = -1;

struct Message {
  enum class Kind : std::uint8_t {
    kPlain,
    kMulticast,     ///< in ticks, from the root to one target
    kInCollective,  ///< on a machine, one step of an algorithm; its ends are no events, and take no time
  };

  /// Its send or its receive.
  struct End {
    SiteId site = 0;
    bool asynchronous = false;
    Time posted = 0;
    std::optional<Time> returned;   ///< when the call did, unless it is stuck
    std::optional<Time> completed;  ///< the same, or when its AWAIT did
  };

  Int number = 0;  ///< from 0
  Kind kind = Kind::kPlain;
  Int sender = 0;
  Int receiver = 0;
  Int size = 0;
  Int tag = 0;

  // After a fault any of these may be absent.
  std::optional<End> send;
  std::optional<End> receive;
  std::optional<Time> departure;  ///< when it was ready, which is after any handshake
  std::optional<Time> arrival;
};

/// An asynchronous operation that an AWAIT completes.
struct Request {
  Int message = kNoNumber;  ///< none for a collective
  bool sends = false;
  Int peer = 0;
  Int size = 0;
  Int tag = 0;
  NameId name = kUnnamed;

  // Of a collective, whose `peer` and `size` are those of its event.
  Int collective = kNoNumber;
  std::optional<Time> finished;  ///< as in Completion; absent if the AWAIT is stuck
};

/// An event, and what it belongs to.
struct Activity {
  const Event& event;
  Int message = kNoNumber;            ///< of a send or a receive
  Int collective = kNoNumber;         ///< from 0, equal on all members of one execution; none if stuck before its root
  std::span<const Request> requests;  ///< those that an AWAIT covers, in the order of their posting
};

/// Activities and loop edges come in each processor's order. A message comes once all about it is known.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void on_activity(const Activity& activity) = 0;
  virtual void on_message(const Message& message) = 0;
  virtual void on_loop_edge(const LoopEdge& /*edge*/) {}
};

/// Stands between a run and an observer. It holds only what is in flight.
class Timeline final : private Listener, private MessageListener {
 public:
  /// Becomes the setup's two listeners.
  Timeline(Setup& setup, Observer& observer);

  /// After the run: passes on the messages that a fault has left unfinished.
  void finish();

 private:
  using Key = std::array<Int, 3>;

  struct Hash {
    std::size_t operator()(const Key& key) const;
  };

  struct Open {
    Message message;
    Int next_in_channel = kNoNumber;
    Int collective = kNoNumber;
  };

  /// A channel's messages that have only one end so far.
  struct Unpaired {
    bool are_sends = false;
    Int first = 0;
    Int last = 0;
  };

  /// The executions of one collective that some member has yet to join.
  struct Executions {
    std::deque<std::pair<Int, Int>> open;  ///< each one's number, and how many are missing
    Int closed = 0;
    std::map<Int, Int> joined;  ///< by processor
  };

  /// A pending operation.
  struct Posted {
    Request request;
    std::vector<Int> messages;  ///< of a multicast in ticks
  };

  void on_event(const Event& event) override;
  void on_completion(const Completion& completion) override { completions_.push_back(completion); }
  void on_loop_edge(const LoopEdge& edge) override { observer_.on_loop_edge(edge); }
  void on_message(const Passage& passage) override;

  Message& add_end(const Event& event, bool sends, Int peer, Int tag);
  void on_transfer(const Event& event);
  void on_await(const Event& event);
  void on_multicast(const Event& event);
  void note_if_pending(const Event& event, Int collective, std::vector<Int> messages = {});
  void complete(const Posted& posted, Time done);
  Int join(const Event& event, const plan::TaskSet& members);
  void pass_on_if_whole(const Message& message);

  Observer& observer_;
  Int messages_ = 0;
  Int collectives_ = 0;
  std::unordered_map<Int, Open> open_;
  std::unordered_map<Key, Unpaired, Hash> unpaired_;    ///< by sender, receiver and tag
  std::unordered_map<Key, Int, Hash> without_passage_;  ///< these two by sender and sequence
  std::unordered_map<Key, Passage, Hash> without_event_;
  std::vector<std::vector<Posted>> posted_;
  std::vector<Completion> completions_;  ///< of the next AWAIT
  std::vector<Request> covered_;
  std::map<std::tuple<SiteId, Int, EventKind, plan::TaskSet>, Executions> executions_;
};

}  // namespace parlance::interpret
