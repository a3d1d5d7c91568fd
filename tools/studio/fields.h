#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/studio/exchange.h"

namespace parlance::studio {

using Json = nlohmann::json;

/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string text_of(const Json& value);

/// The body of a request. Everything here throws a Failure that names the field; unknown fields are ignored.
class Fields {
 public:
  /// Enough for the document of the most deeply nested program that the language allows.
  static constexpr int kDeepest = 4096;

  explicit Fields(std::string_view body);

  [[nodiscard]] bool has(const char* name) const;
  [[nodiscard]] const Json& value(const char* name) const;
  [[nodiscard]] const std::string& text(const char* name) const;
  [[nodiscard]] std::optional<std::string> optional_text(const char* name) const;
  [[nodiscard]] Int integer(const char* name, Int least, Int most) const;

  /// False if it is absent.
  [[nodiscard]] bool flag(const char* name) const;

  /// Empty if it is absent.
  [[nodiscard]] std::vector<std::string> words(const char* name) const;

 private:
  Json object_;
};

[[nodiscard]] Int integer_of(const Json& value, std::string_view what, Int least, Int most);

}  // namespace parlance::studio
