#include "runtime/values/options.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <tuple>

#include "runtime/values/digits.h"
#include "runtime/values/error.h"

namespace parlance::values {
namespace {

/// An option under the names that it has won; either may be empty.
struct Row {
  std::string long_name;
  std::string short_name;
  const Option* option = nullptr;  ///< null for --help and --usage
  Request request = Request::kRun;
};

/// The table's rows in order, then --help and --usage.
std::vector<Row> settle_names(std::span<const Option> table) {
  std::vector<Row> rows;
  const auto add = [&rows](Row row) {
    for (const Row& earlier : rows) {
      if (row.long_name == earlier.long_name) {
        row.long_name.clear();
      }
      if (row.short_name == earlier.short_name) {
        row.short_name.clear();
      }
    }
    rows.push_back(std::move(row));
  };
  for (const Option& option : table) {
    add({option.long_name, option.short_name, &option});
  }
  add({"--help", "-?", nullptr, Request::kHelp});
  add({"--usage", "", nullptr, Request::kUsage});
  return rows;
}

std::string unknown_option(std::string_view word, std::span<const Row> rows) {
  std::string known;
  for (const Row& row : rows) {
    if (const std::string& name = row.long_name.empty() ? row.short_name : row.long_name; !name.empty()) {
      known += (known.empty() ? "" : ", ") + name;
    }
  }
  return "unknown option '" + std::string(word) + "'; the options are " + known;
}

/// True for a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) {
    text.remove_prefix(1);
  }
  return negative;
}

/// The text that an option was given, and under which name.
struct Given {
  std::string name;
  std::vector<std::string> texts;
};

OptionValue evaluate(const Option& option, const Given& given) {
  OptionValue value{.given = !given.texts.empty()};
  if (option.kind == OptionKind::kRepeatableText) {
    value.texts = given.texts;
  } else if (option.kind == OptionKind::kText) {
    value.text = value.given ? given.texts.back() : option.default_text;
  } else if (!value.given) {
    value.integer = option.default_integer;
  } else {
    value.integer = parse_integer(given.texts.back(), given.name);
    if (value.integer < option.minimum || value.integer > option.maximum) {
      throw Error("the value '" + given.texts.back() + "' of " + given.name + " is out of range: it must be " +
                  (value.integer < option.minimum ? "at least " + std::to_string(option.minimum)
                                                  : "at most " + std::to_string(option.maximum)));
    }
  }
  return value;
}

std::string synopsis(const Row& row, std::string_view between) {
  std::string text = row.short_name;
  if (!row.short_name.empty() && !row.long_name.empty()) {
    text += between;
  }
  text += row.long_name;
  if (row.option != nullptr) {
    text += row.long_name.empty() ? " " : "=";
    text += row.option->kind == OptionKind::kInteger ? "<number>" : "<string>";
  }
  return text;
}

std::string description(const Row& row) {
  if (row.option == nullptr) {
    return row.request == Request::kHelp ? "Show this help message" : "Show a brief usage message";
  }
  const Option& option = *row.option;
  std::string text = option.help;
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  if (!option.default_description.empty()) {
    text += " [default: " + option.default_description + "]";
  } else if (option.kind == OptionKind::kInteger) {
    text += " [default: " + std::to_string(option.default_integer) + "]";
  } else if (option.kind == OptionKind::kText) {
    text += " [default: \"" + option.default_text + "\"]";
  }
  if (!option.environment_variable.empty()) {
    text += " [environment: " + option.environment_variable + "]";
  }
  return text;
}

/// By short letter with upper case last, then the options without one, then --help and --usage.
std::vector<Row> rows_for_display(std::span<const Option> table) {
  std::vector<Row> rows = settle_names(table);
  std::ranges::stable_sort(rows, {}, [](const Row& row) {
    const unsigned char letter = row.short_name.empty() ? 0 : row.short_name.back();
    return std::tuple(row.option == nullptr, letter == 0, std::isupper(letter) != 0, letter);
  });
  return rows;
}

}  // namespace

Int parse_integer(std::string_view text, std::string_view what) {
  const std::string subject = "the value '" + std::string(text) + "' of " + std::string(what);
  const bool negative = take_sign(text);
  const std::string_view digits = take_digits(text);
  Int base = 1024;
  std::size_t power = 0;
  bool vanishes = false;
  bool malformed = digits.empty();
  if (!text.empty()) {
    const auto suffix = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    text.remove_prefix(1);
    if (suffix == 'E') {
      const bool has_exponent = !text.empty();
      const bool negative_exponent = take_sign(text);
      const std::string_view exponent = take_digits(text);
      malformed |= has_exponent && exponent.empty();
      base = 10;
      for (const char digit : exponent) {
        power = std::min<std::size_t>(power * 10 + (digit - '0'), 100);  // anything but 0 overflows long before
      }
      vanishes = negative_exponent && power > 0;
    } else {
      power = std::string_view("KMGT").find(suffix) + 1;
      malformed |= power == 0;
    }
  }
  if (malformed || !text.empty()) {
    throw Error(subject + " is not an integer; write digits and at most one suffix, as in 500, 64K, 2M or 1E6");
  }

  Int value = 0;
  bool overflow = false;
  for (const char digit : digits) {
    overflow |= __builtin_mul_overflow(value, 10, &value);
    overflow |= __builtin_add_overflow(value, negative ? '0' - digit : digit - '0', &value);
  }
  for (std::size_t i = 0; i < power; ++i) {
    overflow |= __builtin_mul_overflow(value, vanishes ? 0 : base, &value);
  }
  if (overflow) {
    throw Error(subject + " is out of range: it does not fit in 64 bits");
  }
  return value;
}

ParsedOptions parse_options(std::span<const Option> table, std::span<const std::string> arguments) {
  const std::vector<Row> rows = settle_names(table);
  std::vector<Given> given(table.size());
  ParsedOptions parsed;
  for (auto next = arguments.begin(); next != arguments.end() && parsed.request == Request::kRun;) {
    const std::string& word = *next++;
    if (word == "--") {
      parsed.stray_words.insert(parsed.stray_words.end(), next, arguments.end());
      break;
    }
    if (word.size() < 2 || word.front() != '-') {
      parsed.stray_words.push_back(word);
      continue;
    }
    const bool is_long = word.starts_with("--");
    const std::string name = word.substr(0, is_long ? word.find('=') : 2);
    const auto row = std::ranges::find(rows, name, is_long ? &Row::long_name : &Row::short_name);
    if (row == rows.end()) {
      throw Error(unknown_option(word, rows));
    }
    const bool has_value = word.size() > name.size();
    if (row->option == nullptr) {
      if (has_value) {
        throw Error("option " + name + " takes no value, but has '" + word.substr(name.size()) + "' after it");
      }
      parsed.request = row->request;
      continue;
    }
    if (!has_value && next == arguments.end()) {
      throw Error("missing value for option " + name);
    }
    Given& slot = given[row - rows.begin()];
    slot.name = is_long || row->long_name.empty() ? name : name + " (" + row->long_name + ")";
    slot.texts.push_back(has_value ? word.substr(name.size() + (word[name.size()] == '=' ? 1 : 0)) : *next++);
  }

  for (std::size_t i = 0; i < table.size(); ++i) {
    const std::string& variable = table[i].environment_variable;
    if (parsed.request != Request::kRun) {
      given[i] = {};
    } else if (given[i].texts.empty() && !variable.empty()) {
      if (const char* text = std::getenv(variable.c_str()); text != nullptr && *text != '\0') {
        given[i] = {variable, {text}};
      }
    }
    parsed.values.push_back(evaluate(table[i], given[i]));
  }
  return parsed;
}

std::string help_text(std::string_view program, std::span<const Option> table) {
  std::vector<std::pair<std::string, std::string>> lines;
  std::size_t width = 0;
  for (const Row& row : rows_for_display(table)) {
    std::string names = (row.short_name.empty() ? "    " : "") + synopsis(row, ", ");
    if (row.short_name.empty() && row.long_name.empty()) {
      if (row.option == nullptr || row.option->environment_variable.empty()) {
        continue;
      }
      names = "    (environment only)";
    }
    width = std::max(width, names.size());
    lines.emplace_back(std::move(names), description(row));
  }
  std::string text = "Usage: " + std::string(program) + " [OPTION...]\n";
  for (const auto& [names, help] : lines) {
    text.append("  ").append(names).append(width + 3 - names.size(), ' ').append(help).append("\n");
  }
  return text;
}

std::string usage_text(std::string_view program, std::span<const Option> table) {
  constexpr std::size_t kLineWidth = 79;
  std::string text;
  std::string line = "Usage: " + std::string(program);
  for (const Row& row : rows_for_display(table)) {
    if (row.short_name.empty() && row.long_name.empty()) {
      continue;
    }
    const std::string item = " [" + synopsis(row, "|") + "]";
    if (line.size() + item.size() > kLineWidth) {
      text += line + "\n";
      line = "      ";
    }
    line += item;
  }
  return text + line + "\n";
}

}  // namespace parlance::values
