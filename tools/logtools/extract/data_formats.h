#pragma once

#include <functional>
#include <span>
#include <string>

#include "tools/logtools/extract/settings.h"
#include "tools/logtools/extract/sheet.h"

namespace parlance::logtools {

using DataFormat = std::function<std::string(std::span<const Grid>)>;

/// The format that the settings choose. `shows_files` adds a header row of file names. Throws UsageError.
[[nodiscard]] DataFormat data_format(Settings& settings, bool shows_files, const results::Warn& warn);

}  // namespace parlance::logtools
