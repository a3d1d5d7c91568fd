#pragma once

#include <span>
#include <string_view>

#include "tools/results/log_reader.h"

namespace parlance::results {

/// Sets the source from its section's lines, byte for byte, and takes the keys that say how out of the prologue.
void restore_source(std::span<const std::string_view> lines, Log& log);

/// Sets the data files and takes their contents out of the prologue.
/// Throws Error, naming no log, if a file is not what its checksum says.
void restore_data_files(Log& log);

}  // namespace parlance::results
