#pragma once

// The folder of a calibration's logs, which has a subfolder for each experiment. All these throw Error.

#include <filesystem>
#include <vector>

#include "tools/results/log_reader.h"

namespace parlance::cli {

/// Moves any such subfolders into `earlier-N`, so that two calibrations never mix.
void set_earlier_calibration_aside(const std::filesystem::path& folder);

/// Throws if writing `output` could replace one of the logs.
void refuse_place_among_logs(const std::filesystem::path& output, const std::filesystem::path& folder);

/// In the order in which they were made.
[[nodiscard]] std::vector<results::Log> read_calibration_logs(const std::filesystem::path& folder);

}  // namespace parlance::cli
