#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "tools/results/log_reader.h"

namespace parlance::results {

/// Sets the source from its section's lines, byte for byte, and takes the keys that say how out of the prologue.
void restore_source(std::span<const std::string_view> lines, Log& log);

/// Sets the data files and takes their contents out of the prologue.
/// A file that is not what its checksum says gets no bytes, and `complain` hears its number.
void restore_data_files(Log& log, const std::function<void(std::size_t number, const std::string& fault)>& complain);

}  // namespace parlance::results
