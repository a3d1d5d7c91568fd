#pragma once

// The format `parlance.machine/1`, of gui-schemas/machine.schema.json.

#include <string>
#include <string_view>

#include "backends/network/machine/description.h"

namespace parlance::network {

/// Throws Error, naming the key and the value but not the file.
[[nodiscard]] Description read_machine_file(std::string_view bytes);

[[nodiscard]] std::string machine_file_text(const Description& description);

}  // namespace parlance::network
