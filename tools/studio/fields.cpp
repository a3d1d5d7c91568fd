#include "tools/studio/fields.h"

#include <fmt/core.h>

namespace parlance::studio {
namespace {

[[noreturn]] void refuse(std::string_view name, std::string_view wanted) {
  throw Failure(Reason::kInvalid, fmt::format("\"{}\" must be {}", name, wanted));
}

/// The parser takes any depth, but copying or walking its result would overflow the stack.
void check_depth(std::string_view body) {
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < body.size(); ++i) {
    const char c = body[i];
    if (c == '"') {
      is_in_string = !is_in_string;
    } else if (is_in_string) {
      i += c == '\\' ? 1 : 0;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > Fields::kDeepest) {
      throw Failure(Reason::kTooLarge, fmt::format("a request may be at most {} levels deep", Fields::kDeepest));
    }
  }
}

}  // namespace

std::string text_of(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Int integer_of(const Json& value, std::string_view what, Int least, Int most) {
  const bool fits = value.is_number_unsigned() ? value.get<std::uint64_t>() <= static_cast<std::uint64_t>(most)
                                               : value.is_number_integer() && value.get<Int>() <= most;
  if (!fits || value.get<Int>() < least) {
    refuse(what, fmt::format("a whole number from {} to {}", least, most));
  }
  return value.get<Int>();
}

Fields::Fields(std::string_view body) {
  check_depth(body);
  object_ = Json::parse(body, nullptr, false);
  if (!object_.is_object()) {
    throw Failure(Reason::kInvalid, "the request must be a JSON object in UTF-8");
  }
}

bool Fields::has(const char* name) const { return object_.contains(name); }

const Json& Fields::value(const char* name) const {
  if (!has(name)) {
    refuse(name, "given");
  }
  return object_.at(name);
}

const std::string& Fields::text(const char* name) const {
  if (!value(name).is_string()) {
    refuse(name, "a string");
  }
  return value(name).get_ref<const std::string&>();
}

std::optional<std::string> Fields::optional_text(const char* name) const {
  return has(name) ? std::optional(text(name)) : std::nullopt;
}

Int Fields::integer(const char* name, Int least, Int most) const { return integer_of(value(name), name, least, most); }

bool Fields::flag(const char* name) const {
  if (has(name) && !value(name).is_boolean()) {
    refuse(name, "true or false");
  }
  return has(name) && value(name).get<bool>();
}

std::vector<std::string> Fields::words(const char* name) const {
  if (!has(name)) {
    return {};
  }
  const auto is_word = [](const Json& word) {
    return word.is_string() && word.get_ref<const std::string&>().find('\0') == std::string::npos;
  };
  const Json& list = value(name);
  if (!list.is_array() || !std::all_of(list.begin(), list.end(), is_word)) {
    refuse(name, "a list of strings without zero bytes");
  }
  return list.get<std::vector<std::string>>();
}

}  // namespace parlance::studio
