#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

namespace parlance::document {

/// What two parts of documents are compared for. Each takes in those before it.
enum class Likeness : std::uint8_t {
  kFields,   ///< one step's own, leaving out its bodies
  kMeaning,  ///< those of every step inside as well
  kWriting,  ///< and comments, braces, periods and words
};

/// The key of a field in which they differ, if they do. In code, blanks make no difference.
[[nodiscard]] std::optional<std::string> difference(const nlohmann::json& one, const nlohmann::json& other,
                                                    Likeness likeness);

/// It is there, and is not null, false or an empty list.
[[nodiscard]] bool has(const nlohmann::json& node, const std::string& key);

}  // namespace parlance::document
