#pragma once

// Which processor and which host did worst. In each row the worst processor is blamed by how far it lies from the
// tasks' median, in proportion, so that the large messages do not outweigh the small.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/report/data/quantity.h"

namespace parlance::report {

/// A row in which a processor was the worst.
struct Lapse {
  Int processor = 0;
  std::string host;
  double value = 0;
  std::optional<double> typical;  ///< the tasks' median or mean, if the logs tell it
  double blame = 0;
  std::string where;  ///< `Bytes = 8`
};

struct Worst {
  std::string column;
  bool has_direction = true;  ///< otherwise the highest stands for the worst
  std::size_t rows = 0;       ///< in which tasks could be compared
  std::optional<Lapse> task;  ///< the gravest lapse of the most blamed processor; absent if the tasks never differ
  std::size_t task_rows = 0;
  std::string host;
  std::size_t host_rows = 0;
};

struct WorstOfSubject {
  std::vector<Worst> columns;
  Worst overall;  ///< over the columns that have a direction
};

/// Of the columns that several processors logged, or whose extreme across tasks was logged.
[[nodiscard]] WorstOfSubject worst_of(std::span<const Quantity> quantities, Subjects subjects, std::size_t subject);

}  // namespace parlance::report
