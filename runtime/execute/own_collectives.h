#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/execute/pending_collectives.h"
#include "runtime/execute/transport.h"

namespace parlance::execute {

/// Turns a plan's collectives into messages between pairs, by the schedules of runtime/collectives/.
class OwnCollectives {
 public:
  /// Whether the transport has collectives of its own.
  enum class Native : std::uint8_t { kAbsent, kDefault };

  explicit OwnCollectives(Native native) : native_(native) {}

  [[nodiscard]] values::Option option() const;

  /// Throws Error.
  void configure(const values::OptionValue& value);

  /// All processors call this together, from Transport::prepare. Throws Error, on all processors or after it has last
  /// communicated.
  void prepare(Transport& transport, const plan::Needs& needs);

  /// The processors with which any collective of the whole program exchanges a message.
  [[nodiscard]] std::set<std::int32_t> peers() const { return peers_; }

  /// False where the transport's own is chosen.
  [[nodiscard]] bool takes(const plan::Collective& collective) const { return takes(plan::use_of(collective)); }
  [[nodiscard]] bool takes(const plan::CollectiveUse& use) const;
  [[nodiscard]] bool takes_any() const;

  /// Null on all processors, or on none: unless it takes an asynchronous collective of some processor.
  /// Its streams are numbered below the transport's largest tag, and below 2^30.
  [[nodiscard]] PendingCollectives* pending() { return pending_ ? &*pending_ : nullptr; }

  /// From Transport::prepare_collective, for one that it takes. The routine refers to `ready`.
  [[nodiscard]] Routine link(ReadyCollective& ready);

  /// For the log: the algorithm of each kind that the program uses. Nothing if all is left to the transport.
  [[nodiscard]] log::Entries entries() const;

 private:
  [[nodiscard]] bool takes(collectives::Kind kind) const;
  [[nodiscard]] collectives::Choice choice_for(collectives::Kind kind) const;
  [[nodiscard]] collectives::Schedule schedule_for(const plan::CollectiveUse& use, Int bytes,
                                                   std::span<const Int> starts) const;
  [[nodiscard]] collectives::Combiner combiner_for(const plan::CollectiveUse& use) const;
  [[nodiscard]] std::vector<std::int32_t> agree_and_number_hosts(std::string_view host) const;
  void add_group(const plan::TaskSet& processors, plan::GroupId id, const std::vector<std::int32_t>& hosts);
  Int survey(const plan::CollectiveUse& use, Int bytes);
  void share_out_streams(const plan::Needs& needs, PendingCollectives::Setup& setup) const;
  void link_walk(const StepWalk& start, bool may_be_long, ReadyCollective& ready, Routine& routine);
  void link_varying(const plan::Exchange& exchange, ReadyCollective& ready);
  void prepare_messages(const ReadyStep& step);

  Native native_;
  collectives::Choices choices_;
  Transport* transport_ = nullptr;
  std::vector<std::optional<Membership>> groups_;  ///< by GroupId
  std::set<std::int32_t> peers_;
  std::array<bool, 2 * collectives::kKinds> is_used_{};  ///< by any processor: each kind with equal sizes, and without
  Scratch scratch_;                                      ///< of blocking collectives
  std::optional<PendingCollectives> pending_;
};

}  // namespace parlance::execute
