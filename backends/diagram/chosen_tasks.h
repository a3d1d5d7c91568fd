#pragma once

#include <optional>
#include <vector>

#include "backends/diagram/options.h"

namespace parlance::diagram {

/// The processors that a filter lets through, ranked from 0.
class ChosenTasks {
 public:
  ChosenTasks(std::vector<Range> ranges, Int tasks);

  [[nodiscard]] Int size() const { return size_; }
  [[nodiscard]] std::optional<Int> rank_of(Int processor) const;
  [[nodiscard]] Int at(Int rank) const;

 private:
  struct Run {
    Range range;
    Int first_rank;
  };

  std::vector<Run> runs_;
  Int size_ = 0;
};

}  // namespace parlance::diagram
