#include "backends/stats/formats.h"

#include <fmt/format.h>

#include <array>
#include <iterator>

#include "runtime/values/error.h"

namespace parlance::stats {
namespace {

using Style = Format::Style;

/// One processor that sends to a million would otherwise pad a million lines by megabytes each.
constexpr std::size_t kLongestAlignedKey = 1000;

bool is_integer(const Line& line) { return !std::holds_alternative<std::string>(line.value); }

std::string value_of(const Line& line) {
  return std::visit([](const auto& value) { return fmt::format("{}", value); }, line.value);
}

void append_text(std::string& text, const Category& category) {
  std::size_t key_width = 0;
  std::size_t integer_width = 0;
  for (const Line& line : category.lines) {
    key_width = std::max(key_width, line.key.size() <= kLongestAlignedKey ? line.key.size() + 1 : 0);
    integer_width = std::max(integer_width, is_integer(line) ? value_of(line).size() : 0);
  }
  text += fmt::format("{}{}\n{}\n", text.empty() ? "" : "\n", category.name, std::string(category.name.size(), '-'));
  for (const Line& line : category.lines) {
    fmt::format_to(std::back_inserter(text), "  {:<{}} {:>{}}\n", line.key + ':', key_width, value_of(line),
                   is_integer(line) ? integer_width : 0);
  }
}

/// Whether Excel would make a date or a number of it.
bool misleads_excel(const std::string& text) {
  return (text.find('-') != std::string::npos && text.find(',') == std::string::npos) ||
         text.find_first_not_of("-+.0123456789") == std::string::npos;
}

std::string as_field(const std::string& text, Style style) {
  std::string field = style == Style::kExcel && misleads_excel(text) ? "=\"" : "\"";
  for (const char letter : text) {
    if (letter == '"' || (letter == '\\' && style != Style::kExcel)) {
      field += style == Style::kExcel ? '"' : '\\';
    }
    field += letter;
  }
  return field + '"';
}

void append_fields(Formatted& formatted, const Category& category, const Format& format) {
  for (const Line& line : category.lines) {
    const std::array fields{&line == category.lines.data() ? as_field(category.name, format.style) : "",
                            as_field(line.key, format.style),
                            is_integer(line) ? value_of(line) : as_field(value_of(line), format.style)};
    fmt::format_to(std::back_inserter(formatted.text), "{}\n", fmt::join(fields, format.separator));
    for (const std::string& field : fields) {
      // Whatever reads CSV knows about commas within quotes.
      formatted.is_ambiguous |= format.style == Style::kSeparated && field.find(format.separator) != std::string::npos;
    }
  }
}

}  // namespace

Format parse_format(const std::string& text) {
  constexpr std::string_view kPrefix = "sep:";
  if (text == "text") {
    return {};
  }
  if (text == "excelcsv") {
    return {Style::kExcel, ","};
  }
  if (text.starts_with(kPrefix) && text.size() > kPrefix.size()) {
    return {Style::kSeparated, text.substr(kPrefix.size())};
  }
  throw Error(fmt::format("--format must be text, excelcsv, or sep: and a separator, not \"{}\"", text));
}

Formatted format_categories(std::span<const Category> categories, const Format& format) {
  Formatted formatted;
  for (const Category& category : categories) {
    if (format.style != Style::kText) {
      append_fields(formatted, category, format);
    } else if (!category.lines.empty()) {
      append_text(formatted.text, category);
    }
  }
  return formatted;
}

}  // namespace parlance::stats
