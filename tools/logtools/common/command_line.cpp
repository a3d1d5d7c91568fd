#include "tools/logtools/common/command_line.h"

#include <algorithm>

namespace parlance::logtools {
namespace {

class Parser {
 public:
  Parser(std::span<const std::string> words, std::span<const OptionSpec> specs) : rest_(words), specs_(specs) {}

  CommandLine parse() && {
    while (!rest_.empty()) {
      const std::string word = take();
      if (word == "--") {
        line_.arguments.insert(line_.arguments.end(), rest_.begin(), rest_.end());
        break;
      }
      if (word.starts_with("--")) {
        read_long(word);
      } else if (word.starts_with('-') && word.size() > 1) {
        read_letters(word);
      } else {
        line_.arguments.push_back(word);
      }
    }
    return std::move(line_);
  }

 private:
  std::string take() {
    std::string word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  [[nodiscard]] const OptionSpec* find(const std::string& name) const {
    const OptionSpec* found = nullptr;
    for (const OptionSpec& spec : specs_) {
      if (!spec.name.starts_with(name)) {
        continue;
      }
      if (found != nullptr) {
        throw UsageError("--" + name + " may mean --" + std::string(found->name) + " or --" + std::string(spec.name));
      }
      found = &spec;
    }
    return found;
  }

  void read_long(const std::string& word) {
    const std::size_t equals = word.find('=');
    Option option{word.substr(2, equals - 2)};
    if (equals != std::string::npos) {
      option.value = word.substr(equals + 1);
    }
    if (const OptionSpec* spec = find(option.name)) {
      add(*spec, std::move(option.value));
    } else {
      line_.others.push_back(std::move(option));
    }
  }

  void read_letters(const std::string& word) {
    for (std::size_t at = 1; at < word.size(); ++at) {
      const auto spec = std::ranges::find(specs_, word[at], &OptionSpec::letter);
      if (spec == specs_.end()) {
        throw UsageError(std::string("there is no option -") + word[at]);
      }
      const std::string tail = word.substr(at + 1);
      if (!tail.empty() && (spec->takes == Takes::kValue || (spec->takes != Takes::kNothing && is_integer(tail)))) {
        add(*spec, tail);
        return;
      }
      add(*spec, std::nullopt);
    }
  }

  void add(const OptionSpec& spec, std::optional<std::string> value) {
    const std::string name(spec.name);
    if (!value && !rest_.empty() &&
        (spec.takes == Takes::kValue || (spec.takes == Takes::kOptionalInteger && is_integer(rest_.front())))) {
      value = take();
    }
    if (spec.takes == Takes::kNothing && value) {
      throw UsageError("--" + name + " takes no value");
    }
    if (spec.takes == Takes::kValue && !value) {
      throw UsageError("--" + name + " needs a value");
    }
    if (spec.takes == Takes::kOptionalInteger && value && !is_integer(*value)) {
      throw UsageError("--" + name + " takes an integer, not '" + *value + "'");
    }
    line_.known.push_back({name, std::move(value)});
  }

  std::span<const std::string> rest_;
  std::span<const OptionSpec> specs_;
  CommandLine line_;
};

}  // namespace

std::size_t CommandLine::count(std::string_view name) const {
  return static_cast<std::size_t>(std::ranges::count(known, name, &Option::name));
}

std::vector<std::string> CommandLine::values(std::string_view name) const {
  std::vector<std::string> found;
  for (const Option& option : known) {
    if (option.name == name && option.value) {
      found.push_back(*option.value);
    }
  }
  return found;
}

std::optional<std::string> CommandLine::last(std::string_view name) const {
  const std::vector<std::string> found = values(name);
  return found.empty() ? std::nullopt : std::optional(found.back());
}

CommandLine parse_command_line(std::span<const std::string> words, std::span<const OptionSpec> specs) {
  return Parser(words, specs).parse();
}

bool is_integer(std::string_view text) {
  text.remove_prefix(text.starts_with('-') ? 1 : 0);
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace parlance::logtools
