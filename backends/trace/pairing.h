#pragma once

#include <functional>
#include <optional>

#include "backends/interpret/events.h"
#include "backends/trace/files/external_sort.h"

namespace parlance::trace {

/// Joins sends to their passages and to their receives, by sorting on disk. A sender can be millions of messages ahead,
/// which costs the simulation far less than it would cost to keep their ends in memory.
class Pairing {
 public:
  static constexpr interpret::Time kNever = -1;

  /// The k-th send on a channel and its k-th receive are one message.
  struct Channel {
    Int sender = 0;
    Int receiver = 0;
    Int tag = 0;  ///< of 32 bits, and may be negative
  };

  struct Send {
    interpret::Time posted = 0;
    interpret::Time departure = kNever;
    interpret::Time arrival = kNever;
    Int size = 0;
    SiteId site = 0;
    std::int32_t group = 0;  ///< of a multicast
  };

  struct Receive {
    Int sequence : 63 = 0;
    bool in_warmup : 1 = false;
    interpret::Time posted = 0;
    interpret::Time completed = kNever;
    Int size = 0;
  };

  /// The send is null if there was none.
  using Visitor = std::function<void(const Channel&, const Send*, const Receive&)>;

  explicit Pairing(const std::filesystem::path& folder);

  // `sequence` ascends in a processor's own order. The calls may come in any.
  void add_send(const Channel& channel, Int sequence, const Send& send);
  void add_receive(const Channel& channel, const Receive& receive);

  /// A send that takes its departure and arrival from the passage with the same `dispatch`, if one comes.
  void add_dispatched_send(const Channel& channel, Int sequence, const Send& send, std::uint32_t dispatch);
  void add_passage(const interpret::Passage& passage);

  /// Once, for each receive.
  void drain(const Visitor& visit);

 private:
  template <typename End>
  struct Keyed {
    SortKey key;
    End end;
  };

  /// Half a dispatched send: its passage has the two times, and its event the rest.
  struct Half {
    SortKey key;
    interpret::Time posted_or_departure = 0;
    Int size_or_arrival = 0;
    std::int32_t receiver = 0;
    std::int32_t tag = 0;
    SiteId site = 0;
    bool is_passage = false;
  };

  ExternalSort<Half> halves_;
  ExternalSort<Keyed<Send>> sends_;
  ExternalSort<Keyed<Receive>> receives_;
};

}  // namespace parlance::trace
