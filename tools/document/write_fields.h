#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace parlance::document {

/// What a field's code must be.
enum class Syntax : std::uint8_t { kValue, kTag, kName, kCondition, kRanges, kBindings, kStatistics };

struct CodeField {
  std::string key;
  Syntax syntax{};
  std::string code;
};

struct Wording {
  std::string words;  ///< of a step with a body, those before it
  std::vector<CodeField> code_fields;
};

/// Says in words what the fields of a step or parameter say. Nothing is checked, not even that the words can be read.
[[nodiscard]] Wording wording_of(const nlohmann::json& node);

}  // namespace parlance::document
