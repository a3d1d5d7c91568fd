#pragma once

// Finds hangs and leftovers by interpreting a program at several task counts.

#include <optional>
#include <string>
#include <vector>

#include "backends/interpret/command/session.h"

namespace parlance::check {

struct Finding {
  source::Diagnostic diagnostic;  ///< as at the smallest count
  plan::TaskSet task_counts;      ///< at which it was found; empty for one that belongs to no count
};

struct Skip {
  std::string assertion;
  plan::TaskSet task_counts;
};

struct Report {
  std::vector<Finding> findings;
  std::vector<Skip> skips;
  plan::TaskSet checked;
  plan::TaskSet faulty;
  plan::TaskSet needs_buffering;
  std::optional<interpret::Outcome> interruption;  ///< by a signal, or by a count that is too large to simulate
};

/// Each count is run with buffered sends and then, if all is well, with every send and collective synchronizing.
/// `setup` gives the seed and the parameters.
[[nodiscard]] Report check_program(const ir::Compilation& compilation, const std::vector<Int>& task_counts,
                                   interpret::Setup setup, interpret::Session& session);

}  // namespace parlance::check
