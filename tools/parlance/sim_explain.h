#pragma once

// `sim --explain`

#include "backends/explain/explanation.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/platform.h"

namespace parlance::cli {

/// Whether a timed loop makes the program do more on a faster machine, rather than finish sooner.
[[nodiscard]] bool runs_against_the_clock(const ir::Program& program, const interpret::Setup& setup);

struct Comparison {
  explain::Contention contention;
  int status = kSuccess;  ///< that of the second run, whose faults have been reported
};

/// Runs the program again under `loggp`, unless that could not be compared with the first run.
[[nodiscard]] Comparison compare_with_loggp(const Platform& platform, const ir::Program& program,
                                            interpret::Setup setup, interpret::Session& session);

[[nodiscard]] Json explanation_json(const explain::Explanation& explanation);

/// An integer while a double holds it exactly.
[[nodiscard]] inline Json bytes_json(double bytes) {
  return bytes < 0x1p53 ? Json(static_cast<Int>(bytes)) : Json(bytes);
}

[[nodiscard]] bool repeats_until_known(const ir::Program& program);

}  // namespace parlance::cli
