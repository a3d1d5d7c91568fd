#include "tools/document/likeness.h"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "compiler/source/spelling.h"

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

/// Outside strings: lower case, and blanks only where they part two words.
std::string essence_of(std::string_view code) {
  const auto is_in_word = [](char each) { return std::isalnum(static_cast<unsigned char>(each)) != 0 || each == '_'; };
  std::string essence;
  bool in_string = false;
  bool is_escaped = false;
  bool follows_blank = false;
  for (const char each : code) {
    if (in_string) {
      essence += each;
      in_string = is_escaped || each != '"';
      is_escaped = !is_escaped && each == '\\';
    } else if (each == ' ' || each == '\t' || each == '\n') {
      follows_blank = !essence.empty();
    } else {
      essence.append(follows_blank && is_in_word(essence.back()) && is_in_word(each) ? " " : "");
      essence += source::to_lower(each);
      in_string = each == '"';
      follows_blank = false;
    }
  }
  return essence;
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
  const bool is_same = is_code ? essence_of(one.get<std::string>()) == essence_of(other.get<std::string>())
                               : one.is_primitive() && one == other;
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
