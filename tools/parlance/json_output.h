#pragma once

#include <nlohmann/json.hpp>

#include "support/files.h"

namespace parlance::cli {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
inline void print_json(const Json& document) {
  support::write_standard_output(document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace parlance::cli
