#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/results/runs.h"

namespace parlance::report {

/// What has one name and one colour in a report: a run, or its repeats.
struct Subject {
  std::string label;
  std::vector<results::Run> repeats;    ///< at least one
  std::optional<std::size_t> predicts;  ///< the subject that it was simulated for; otherwise it stands against all

  [[nodiscard]] const results::Log& first_log() const { return repeats.front().logs.front(); }
  [[nodiscard]] bool is_prediction() const { return first_log().find("Simulated").has_value(); }

  /// Simulated without a machine, so that its times are ticks.
  [[nodiscard]] bool is_logical() const { return is_prediction() && !first_log().find("Simulated machine"); }

  /// `aborted`, `cut short` or `damaged` if any of its logs is; otherwise empty.
  [[nodiscard]] std::string mishap() const;

  /// With its mishap, so that a plot that leaves the page still tells of it.
  [[nodiscard]] std::string full_label() const;
};

using Subjects = std::span<const Subject>;

/// Reads each path. The labels are distinct, and as short as that allows. Throws Error.
[[nodiscard]] std::vector<Subject> read_subjects(std::span<const std::string> paths, const results::Warn& warn);

/// Whether the error of one against the other means anything.
[[nodiscard]] bool is_prediction_of(Subjects subjects, std::size_t prediction, std::size_t measurement);

[[nodiscard]] std::string host_of(const results::Run& run, const results::Log& log);

}  // namespace parlance::report
