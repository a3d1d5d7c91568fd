#pragma once

#include <array>
#include <unordered_map>

#include "backends/trace/exporter.h"

namespace parlance::trace {

/// Turns a timeline's activities into an exporter's steps, by working out the group and the calls of each collective.
class Recorder final : public interpret::Observer {
 public:
  /// `ticks` is null on a machine.
  Recorder(Exporter& exporter, const interpret::TimingModel* ticks) : exporter_(exporter), ticks_(ticks) {}

  void on_activity(const interpret::Activity& activity) override;
  void on_message(const Message& message) override;

  [[nodiscard]] const Totals& totals() const { return totals_; }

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

  /// A collective of which some members have been heard.
  struct Gathering {
    const Group* group = nullptr;
    Int missing = 0;

    // In ticks, a reduction's shape is known only from the roles of all its members.
    Event reduction;
    std::vector<Share> shares;
  };

  [[nodiscard]] Time end_of(const Event& event) const;
  [[nodiscard]] const Group& group_of(const Event& event);
  void on_collective(const interpret::Activity& activity, Step step);
  void pass_on_reduction(Gathering& gathering);

  Exporter& exporter_;
  const interpret::TimingModel* ticks_;
  Groups groups_;
  std::unordered_map<Int, Gathering> gatherings_;
  Int sequence_ = 0;
  Totals totals_;
};

}  // namespace parlance::trace
