#pragma once

// One self-contained page from logs. docs/reports.md describes it.

#include <optional>
#include <string>
#include <vector>

#include "tools/report/data/subject.h"

namespace parlance::report {

struct SvgFile {
  std::string name;  ///< safe as a file's, whatever the logs hold
  std::string text;
};

struct Report {
  std::string html;
  std::vector<SvgFile> plots;
};

/// There is at least one subject, and those with `predicts` come last. `warnings` are shown before the logs' own.
[[nodiscard]] Report make_report(Subjects subjects, const std::vector<std::string>& warnings,
                                 const std::optional<std::string>& title);

}  // namespace parlance::report
