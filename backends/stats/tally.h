#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "backends/interpret/budget.h"
#include "backends/stats/sparse_rows.h"
#include "backends/stats/traffic.h"

namespace parlance::stats {

/// What each processor did in a run. A message to oneself counts as received but not as sent.
class Tally final : public interpret::Listener {
 public:
  using Processors = std::span<const Member<std::int32_t>>;

  /// Throws Error, as `on_event` does, if memory would run out.
  explicit Tally(Int tasks);

  void on_event(const interpret::Event& event) override;

  /// To be called between the run and the first reading.
  void finish();

  [[nodiscard]] Int tasks() const { return tasks_; }
  [[nodiscard]] const Volume& total_sent() const { return total_sent_; }
  [[nodiscard]] const Volume& crossings() const { return crossings_; }
  [[nodiscard]] std::span<const Member<Int>> sizes_sent() const { return sizes_[0]; }
  [[nodiscard]] const Volume& sent(Int processor) const { return accounts_[static_cast<std::size_t>(processor)].sent; }
  [[nodiscard]] const Volume& received(Int processor) const {
    return accounts_[static_cast<std::size_t>(processor)].received;
  }

  /// Of its SEND events.
  [[nodiscard]] Processors targets_of(Int processor) const { return targets_[processor]; }

  /// Each leaves out its own number.
  [[nodiscard]] Processors tasks_on(Int processor) const { return guests_[processor]; }
  [[nodiscard]] Processors processors_of(Int task) const { return hosts_[task]; }

  /// How many each processor posted; empty if none did.
  [[nodiscard]] std::span<const Int> events(interpret::EventKind kind) const {
    return events_[static_cast<std::size_t>(kind)];
  }

 private:
  struct Account {
    Volume sent;
    Volume received;
    Volume pending;  ///< asynchronous receives, which count once they have been waited for
  };

  void count_event(const interpret::Event& event);
  void count_sent(const interpret::Event& event, Account& account);
  void add_sent(Account& account, Int bytes, Int messages, Int crossing);
  void count_blocks(const interpret::Event& event, Account& account);
  void count_awaited(const interpret::Event& event, Account& account);
  void note_placement(Int task, Int processor);
  void check_memory() const;

  Int tasks_;
  interpret::Budget budget_;
  std::size_t dense_bytes_;
  std::vector<Account> accounts_;
  std::map<std::pair<Int, NameId>, Volume> named_;  ///< pending receives that have a name, by processor
  std::array<std::vector<Int>, interpret::kEventKinds> events_;
  Volume total_sent_;
  Volume crossings_;
  SparseRows<Member<Int>> sizes_;
  SparseRows<Member<std::int32_t>> targets_;
  SparseRows<Member<std::int32_t>> guests_;
  SparseRows<Member<std::int32_t>> hosts_;
};

}  // namespace parlance::stats
