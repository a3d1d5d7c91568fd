#include "tools/document/likeness.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/format/format.h"

namespace parlance::document {
namespace {

using Json = nlohmann::json;

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool is_compared(std::string_view key, Likeness likeness) {
  if (is_among(key, {"comments", "remark", "opening", "closing", "braces", "no_period", "text"})) {
    return likeness == Likeness::kWriting;
  }
  return is_among(key, {"body", "otherwise"}) ? likeness != Likeness::kFields
                                              : !is_among(key, {"span", "layout", "inside"});
}

/// Tokens alone would not show a stray character, and characters alone not a blank that parts two tokens.
bool differ_only_in_blanks(std::string one, std::string other) {
  const source::SourceFile one_file({}, one);
  const source::SourceFile other_file({}, other);
  for (std::string* code : {&one, &other}) {
    std::erase_if(*code, [](char each) { return each == ' ' || each == '\t' || each == '\n'; });
  }
  return one == other && format::differ_only_in_layout(one_file, other_file);
}

std::optional<std::string> difference_at(const std::string& key, const Json& one, const Json& other,
                                         Likeness likeness) {
  if (one.is_object() && other.is_object()) {
    return difference(one, other, likeness);
  }
  if (one.is_array() && other.is_array() && one.size() == other.size()) {
    for (std::size_t i = 0; i < one.size(); ++i) {
      if (auto found = difference_at(key, one[i], other[i], likeness)) {
        return found;
      }
    }
    return std::nullopt;
  }
  const bool is_code = one.is_string() && other.is_string() &&
                       !is_among(key, {"heading", "name", "description", "long_name", "short_name", "comments",
                                       "remark", "opening", "closing", "text"});
  const bool is_same = (one.is_primitive() && one == other) ||
                       (is_code && differ_only_in_blanks(one.get<std::string>(), other.get<std::string>()));
  return is_same ? std::nullopt : std::optional(key);
}

}  // namespace

bool has(const Json& node, const std::string& key) {
  const auto found = node.find(key);
  if (found == node.end()) {
    return false;
  }
  // A receiving end that differs in nothing needs no words, unlike a buffer of which nothing is said.
  const bool is_empty = found->empty() && (!found->is_object() || key == "receiving");
  return !is_empty && *found != false;
}

std::optional<std::string> difference(const Json& one, const Json& other, Likeness likeness) {
  for (const auto& [key, value] : one.items()) {
    if (!is_compared(key, likeness) || !has(one, key)) {
      continue;
    }
    if (auto found = has(other, key) ? difference_at(key, value, other.at(key), likeness) : key) {
      return found;
    }
  }
  for (const auto& [key, value] : other.items()) {
    if (is_compared(key, likeness) && has(other, key) && !has(one, key)) {
      return key;
    }
  }
  return std::nullopt;
}

}  // namespace parlance::document
