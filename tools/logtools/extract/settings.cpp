#include "tools/logtools/extract/settings.h"

#include <algorithm>
#include <charconv>

#include "tools/logtools/common/inputs.h"

namespace parlance::logtools {
namespace {

[[noreturn]] void refuse_bare(const std::string& name) {
  throw UsageError("--" + name + " needs a value, as in --" + name + "=VALUE");
}

}  // namespace

Settings::Settings(const CommandLine& line) : format_(line.last("format")), options_(line.others) {}

std::string Settings::format(std::initializer_list<std::string_view> formats) const {
  std::string chosen = format_.value_or(std::string(*formats.begin()));
  if (std::ranges::find(formats, chosen) == formats.end()) {
    std::string list;
    for (const std::string_view name : formats) {
      list.append(list.empty() ? "" : ", ").append(name);
    }
    throw UsageError("there is no format '" + chosen + "' for this extract, only " + list);
  }
  return chosen;
}

bool Settings::flag(const std::string& name) {
  used_.insert(name);
  return std::ranges::find(options_, name, &Option::name) != options_.end();
}

std::vector<std::string> Settings::all(const std::string& name) {
  used_.insert(name);
  std::vector<std::string> values;
  for (const Option& option : options_) {
    if (option.name != name) {
      continue;
    }
    if (!option.value) {
      refuse_bare(name);
    }
    values.push_back(expand_file_reference(*option.value));
  }
  return values;
}

std::optional<std::string> Settings::text(const std::string& name, std::optional<std::string> bare) {
  used_.insert(name);
  const auto last = std::find_if(options_.rbegin(), options_.rend(), [&](auto& each) { return each.name == name; });
  if (last == options_.rend()) {
    return std::nullopt;
  }
  if (!last->value && !bare) {
    refuse_bare(name);
  }
  return last->value ? expand_file_reference(*last->value) : std::move(bare);
}

std::optional<std::size_t> Settings::number(const std::string& name, std::size_t bare) {
  constexpr Int kLargest = 100'000;
  const std::optional<std::string> value = text(name, std::to_string(bare));
  if (!value) {
    return std::nullopt;
  }
  const auto number = results::processor_number(*value);
  if (!number || *number > kLargest) {
    throw UsageError("--" + name + " takes a number from 0 to " + std::to_string(kLargest) + ", not '" + *value + "'");
  }
  return static_cast<std::size_t>(*number);
}

std::string Settings::layout(const std::string& name, std::string_view otherwise) {
  const std::optional<std::string> value = text(name);
  return value ? expand_escapes(*value) : std::string(otherwise);
}

void Settings::refuse(std::initializer_list<std::string_view> names) const {
  for (const Option& option : options_) {
    if (std::ranges::find(names, option.name) != names.end()) {
      throw UsageError("Parlance does not have coNCePTuaL's option --" + option.name);
    }
  }
}

void Settings::warn_of_unused(const results::Warn& warn) const {
  for (const Option& option : options_) {
    if (!used_.contains(option.name)) {
      warn("option --" + option.name + " was not used");
    }
  }
}

std::string expand_file_reference(const std::string& value) {
  if (!value.starts_with('@') || value.size() == 1) {
    return value;
  }
  if (value.starts_with("@@")) {
    return value.substr(1);
  }
  std::string text = read_text_file(value.substr(1));
  text.resize(text.size() - (text.ends_with('\n') ? 1 : 0));
  return text;
}

std::string expand_escapes(std::string_view text) {
  constexpr std::string_view kLetters = "ntrfbae";
  constexpr std::string_view kControls = "\n\t\r\f\b\a\x1B";
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      result += text[at];
      continue;
    }
    const bool is_hexadecimal = text[++at] == 'x';
    const std::string_view digits = is_hexadecimal ? text.substr(at + 1, 2) : text.substr(at, 3);
    unsigned code = 0;
    if (const auto [end, error] = std::from_chars(digits.begin(), digits.end(), code, is_hexadecimal ? 16 : 8);
        error == std::errc()) {
      result += static_cast<char>(code);
      at = static_cast<std::size_t>(end - text.begin()) - 1;
    } else {
      const std::size_t letter = kLetters.find(text[at]);
      result += letter == std::string_view::npos ? text[at] : kControls[letter];
    }
  }
  return result;
}

}  // namespace parlance::logtools
