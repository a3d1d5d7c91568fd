#pragma once

#include "backends/interpret/ticks.h"

namespace parlance::diagram {

/// Logical time as `latex_vis` counts it: communication takes a row, and local events none unless that is asked for.
class RowTicks final : public interpret::TimingModel {
 public:
  struct Choices {
    bool every_event = false;
    bool zero_latency = false;
  };

  RowTicks(interpret::Ticks ticks, Choices choices) : ticks_(std::move(ticks)), choices_(choices) {}

  [[nodiscard]] interpret::Pace pace_of(interpret::EventKind kind, bool asynchronous, Int amount) const override;
  [[nodiscard]] interpret::Time arrival(Int sender, Int receiver, Int size, interpret::Time posted) override;
  [[nodiscard]] interpret::Time collective_arrival(Int lowest, Int highest, interpret::Time ready) override;
  [[nodiscard]] double microseconds(interpret::Time span) const override { return ticks_.microseconds(span); }

 private:
  [[nodiscard]] interpret::Time hastened(interpret::Time start, interpret::Time end) const;

  interpret::Ticks ticks_;
  Choices choices_;
};

}  // namespace parlance::diagram
