#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/collectives/schedule.h"
#include "runtime/execute/transport.h"

namespace parlance::execute {

/// Runs a plan's collectives as messages between pairs, by the schedules of runtime/collectives/.
class OwnCollectives {
 public:
  /// Whether the transport has collectives of its own.
  enum class Native : std::uint8_t { kAbsent, kDefault };

  /// `reduction_operator` is one of kReductionOperators.
  OwnCollectives(Native native, std::string_view reduction_operator);

  [[nodiscard]] values::Option option() const;

  /// Throws Error.
  void configure(const values::OptionValue& value);

  /// All processors call this together, from Transport::prepare. `host` is equal for the processors of one host.
  /// Throws Error, on all processors or after it has last communicated.
  void prepare(Transport& transport, const plan::Needs& needs, std::string_view host);

  /// The processors with which any collective of the whole program exchanges a message.
  [[nodiscard]] std::set<std::int32_t> peers() const { return peers_; }

  /// False where the transport's own is chosen.
  [[nodiscard]] bool takes(const plan::Collective& collective) const { return takes(plan::use_of(collective)); }
  [[nodiscard]] bool takes(const plan::CollectiveUse& use) const;
  [[nodiscard]] bool takes_any() const;

  /// From Transport::prepare_collective, for one that it takes.
  void link(ReadyCollective& ready);

  /// `link.step(send, receive)` takes two pointers to ReadyMessage, of which one may be null. It posts the receive,
  /// then the send, and waits for both. It chooses the tag, and sizes may exceed an int.
  template <typename Link>
  void perform(Link& link, const ReadyCollective& ready) {
    for (const ReadyStep& step : ready.steps) {
      take(link, step);
    }
    if (ready.has_unlinked_steps) [[unlikely]] {
      Walk walk = start_walk(ready);
      for (ReadyStep step; advance(walk, step);) {
        take(link, step);
      }
    }
  }

  /// For the log: the algorithm of each kind that the program uses. Nothing if all is left to the transport.
  [[nodiscard]] log::Entries entries() const;

 private:
  struct Group {
    std::vector<std::int32_t> processors;  ///< by member
    collectives::Layout layout;

    [[nodiscard]] collectives::Member member_of(Int processor) const;
  };

  /// This processor's way through one collective.
  struct Walk {
    const Group* group;
    collectives::Schedule schedule;
    collectives::Cursor cursor;
    std::byte* input;
    std::byte* result;
    collectives::Combiner combiner;
  };

  struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
  };

  template <typename Link>
  static void take(Link& link, const ReadyStep& step) {
    const bool sends = step.send.peer != collectives::kNobody;
    const bool receives = step.receive.peer != collectives::kNobody;
    if (sends || receives) {
      link.step(sends ? &step.send : nullptr, receives ? &step.receive : nullptr);
    }
    if (step.work != nullptr) {
      step.work(step.result, step.left, step.right, step.bytes);
    }
  }

  [[nodiscard]] bool takes(collectives::Kind kind) const;
  [[nodiscard]] collectives::Choice choice_for(collectives::Kind kind) const;
  [[nodiscard]] collectives::Schedule schedule_for(const plan::CollectiveUse& use, Int bytes) const;
  [[nodiscard]] std::vector<std::int32_t> agree_and_number_hosts(std::string_view host) const;
  void add_group(const plan::TaskSet& processors, plan::GroupId id, const std::vector<std::int32_t>& hosts);
  void survey(const plan::CollectiveUse& use, Int bytes);
  void link_varying(const plan::Exchange& exchange, ReadyCollective& ready);
  void prepare_messages(const ReadyStep& step);
  [[nodiscard]] Walk start_walk(const ReadyCollective& ready);
  bool advance(Walk& walk, ReadyStep& ready);
  [[nodiscard]] ReadyStep resolve(const Group& group, const collectives::Step& step, std::byte* input,
                                  std::byte* result, collectives::Combiner combiner);

  Native native_;
  std::string reduction_operator_;
  collectives::Choices choices_;
  Transport* transport_ = nullptr;
  Int processor_ = 0;
  std::vector<std::optional<Group>> groups_;  ///< by GroupId
  std::set<std::int32_t> peers_;
  std::array<bool, collectives::kKinds> is_used_{};   ///< by any processor
  std::array<collectives::Combiner, 2> combiners_{};  ///< by Element
  Int arrival_bytes_ = 0;
  Int partial_result_bytes_ = 0;
  std::vector<CacheLine> arrivals_;         ///< where bytes wait to be combined
  std::vector<CacheLine> partial_results_;  ///< of a reduction whose root is elsewhere
};

}  // namespace parlance::execute
