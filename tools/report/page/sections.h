#pragma once

// Each gives HTML, which is empty if there is nothing to say.

#include <span>
#include <string>

#include "tools/report/figures/figure.h"

namespace parlance::report {

/// A row for each subject: what ran, where, when, and how it ended.
[[nodiscard]] std::string runs_html(Subjects subjects);

/// Why runs ended early.
[[nodiscard]] std::string endings_html(Subjects subjects);

/// The logs' own, and then those given.
[[nodiscard]] std::string warnings_html(Subjects subjects, std::span<const std::string> others);

[[nodiscard]] std::string verdicts_html(Subjects subjects);
[[nodiscard]] std::string until_loops_html(Subjects subjects);
[[nodiscard]] std::string worst_html(std::span<const Quantity> quantities, Subjects subjects);
[[nodiscard]] std::string figures_html(const Figures& figures);
[[nodiscard]] std::string sources_html(Subjects subjects);
[[nodiscard]] std::string facts_html(Subjects subjects);

/// `03-latency-us.svg`, for the figure with that index. Nothing in it can lead out of a folder.
[[nodiscard]] std::string file_name_of(const Figure& figure, std::size_t index);

/// Empty if the page has no other run.
[[nodiscard]] std::string run_label(Subjects subjects, const Subject& subject, std::size_t repeat);

}  // namespace parlance::report
