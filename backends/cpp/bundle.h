#pragma once

#include <filesystem>
#include <string>

#include "backends/cpp/emitter.h"

namespace parlance::backends::cpp {

/// Writes a folder from which `make` builds the executable `name` with nothing but a C++20 compiler and the transport's
/// library. Throws Error rather than mix it into a folder that holds something else.
void write_bundle(const Emitted& emitted, const Target& target, const std::string& name,
                  const std::filesystem::path& folder);

}  // namespace parlance::backends::cpp
