#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "tools/results/log_reader.h"

namespace parlance::results {

/// The `parlance.results/1` document of gui-schemas/results.schema.json. `logs` may be empty.
/// JSON has no infinity and no NaN, so those cells are the strings "inf", "-inf" and "nan".
[[nodiscard]] nlohmann::ordered_json results_document(std::span<const Log> logs, std::span<const std::string> outputs,
                                                      std::string_view source);

/// The same with `tables` empty.
[[nodiscard]] nlohmann::ordered_json document_without_tables(std::span<const Log> logs,
                                                             std::span<const std::string> outputs,
                                                             std::string_view source);

/// Its `tables`.
[[nodiscard]] nlohmann::ordered_json tables_json(std::span<const Log> logs);

/// A cell, or any other number that may not be finite.
[[nodiscard]] nlohmann::ordered_json number_json(double value);

/// Puts U+FFFD for each byte that is not part of a UTF-8 character. Every string added to a document needs this.
[[nodiscard]] std::string valid_utf8(std::string_view bytes);

}  // namespace parlance::results
