#pragma once

#include <unordered_map>

#include "backends/trace/exporter.h"
#include "backends/trace/pairing.h"

namespace parlance::trace {

/// Turns a run's events into an exporter's steps and messages. Unlike a Timeline, it keeps what is in flight on disk.
class Recorder final : private interpret::Listener, private interpret::MessageListener {
 public:
  /// Becomes the setup's listeners. `ticks` is null on a machine.
  Recorder(interpret::Setup& setup, Exporter& exporter, const interpret::TimingModel* ticks);

  /// After the run: passes on all that had to wait for its other end.
  [[nodiscard]] Totals finish();

 private:
  /// What differs among the members of a reduction.
  struct Share {
    Int sequence;
    Time posted;
    Time done;
    std::int32_t processor;
    bool contributes;
    bool receives;
  };

  void on_event(const Event& event) override;
  void on_message(const interpret::Passage& passage) override;

  Int next_sequence();
  [[nodiscard]] Time end_of(const Event& event) const;
  const Group& group_of(const Event& event);
  void on_transfer(const Step& step);
  void end_requests(Int processor, Time completed);
  void on_collective(Step step);
  void on_multicast_in_ticks(Step step);
  void pass_on_target(const Pairing::Channel& channel, const Pairing::Send* send, const Pairing::Receive& receive);
  void pass_on_reduction(Event event, const Group& group, std::vector<Share>& shares);

  Exporter& exporter_;
  const interpret::TimingModel* ticks_;
  Int tasks_;
  bool wants_messages_;
  Groups groups_;
  std::vector<const Group*> last_groups_;  ///< by site
  PendingRequests requests_;
  Pairing pairing_;

  /// In ticks, a reduction's shape is known only from the roles of all its members. No member can finish the group's
  /// next one before all have been heard.
  std::unordered_map<const Group*, std::vector<Share>> reductions_;
  Int sequence_ = 0;
  Totals totals_;
};

}  // namespace parlance::trace
