#pragma once

// The kinds of extract. Each reads its settings when it is made, so that a wrong one is refused before any log is read.

#include <functional>
#include <string>

#include "tools/logtools/extract/settings.h"
#include "tools/results/log_texts.h"
#include "tools/results/sections.h"

namespace parlance::logtools {

struct Extract {
  /// Hears each log in turn. The arguments last only as long as the call.
  std::function<void(const results::LogText&, const results::Sections&)> add;
  std::function<std::string()> finish;
};

using OneLogsText = std::function<std::string(const results::LogText&, const results::Sections&)>;

[[nodiscard]] Extract data_extract(const CommandLine& line, Settings& settings, const Messages& messages);

[[nodiscard]] OneLogsText parameters_extract(Settings& settings, const results::Warn& warn);
[[nodiscard]] OneLogsText source_extract(Settings& settings, const results::Warn& warn);
[[nodiscard]] OneLogsText environment_extract(Settings& settings, const results::Warn& warn);
[[nodiscard]] OneLogsText warnings_extract(Settings& settings);

}  // namespace parlance::logtools
