#pragma once

#include <map>
#include <set>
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
  void on_completion(const interpret::Completion& completion) override;
  void on_message(const interpret::Passage& passage) override;

  Int next_sequence();
  [[nodiscard]] Time end_of(const Event& event) const;
  const Group& group_of(SiteId site, const plan::TaskSet& members);
  void on_transfer(Step step);
  void end_requests(Int processor, NameId name, Time completed);
  void on_collective(Step step);
  void on_multicast_in_ticks(Step step);
  void pair_pending_multicast(const Step& step);
  [[nodiscard]] bool is_pending_multicast(SiteId site) const { return pending_multicasts_.contains(site); }
  void add_multicast_sends(const Step& step);
  void pass_on_target(const Pairing::Channel& channel, const Pairing::Send* send, const Pairing::Receive& receive);
  void pass_on_reduction(Event event, const Group& group, std::vector<Share>& shares);

  Exporter& exporter_;
  const interpret::TimingModel* ticks_;
  Int tasks_;
  bool wants_messages_;
  Groups groups_;
  std::vector<const Group*> last_groups_;  ///< by site
  NamedRequests requests_;
  Pairing pairing_;

  // Asynchronous multicasts in ticks. A target's end is known once it is awaited.
  std::set<SiteId> pending_multicasts_;
  std::map<std::pair<Int, std::uint32_t>, std::pair<Pairing::Channel, Pairing::Receive>> pending_targets_;

  /// In ticks, a blocking reduction's shape is known only from the roles of all its members. No member can finish the
  /// group's next one before all have been heard.
  std::unordered_map<const Group*, std::vector<Share>> reductions_;
  Int sequence_ = 0;
  Totals totals_;
};

}  // namespace parlance::trace
