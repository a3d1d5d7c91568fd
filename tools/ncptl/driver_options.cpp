#include "tools/ncptl/driver_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "runtime/values/error.h"

namespace parlance::ncptl {
namespace {

struct Option {
  std::string_view name;
  char letter;
  std::string_view value;  ///< its placeholder; empty for a flag
  std::string_view help;   ///< empty for one that is only refused
  bool DriverOptions::* flag = nullptr;
  std::optional<std::string> DriverOptions::* text = nullptr;
};

using D = DriverOptions;

constexpr std::array kOptions{
    Option{"backend", 'b', "NAME", "what to make; default $NCPTL_BACKEND, or only check", nullptr, &D::backend},
    Option{"output", 'o', "FILE", "name of the product", nullptr, &D::output},
    Option{"program", 'p', "TEXT", "the program itself, instead of a file", nullptr, &D::program_text},
    Option{"quiet", 'q', "", "print no progress", &D::quiet},
    Option{"no-compile", 'E', "", "write the generated text, by default to standard output", &D::no_compile},
    Option{"no-link", 'c', "", "stop one step early", &D::no_link},
    Option{"keep-ints", 'K', "", "keep the intermediate files", &D::keep_intermediates},
    Option{"lenient", 'L', "", "make an option of each undeclared variable", &D::lenient},
    Option{"filter", 'f', "SCRIPT", ""},
    Option{"help", 'h', "", "print this", &D::help},
    Option{"help-backend", 'H', "", "print the backend's options", &D::help_backend},
    Option{"version", 'V', "", "print the version", &D::version},
};

/// By its name or a prefix that only it has.
const Option* find_long(std::string_view name) {
  const auto starts = [&](const Option& option) { return option.name.starts_with(name); };
  if (const auto* exact = std::ranges::find(kOptions, name, &Option::name); exact != kOptions.end()) {
    return exact;
  }
  return std::ranges::count_if(kOptions, starts) == 1 ? std::ranges::find_if(kOptions, starts) : nullptr;
}

class Scanner {
 public:
  explicit Scanner(std::span<const std::string> words) : words_(words) {}

  DriverOptions scan() {
    while (next_ < words_.size()) {
      const std::string& word = words_[next_++];
      if (word == "--") {
        break;
      }
      if (word.size() < 2 || word[0] != '-') {
        take_file(word);
      } else if (!(word[1] == '-' ? take_long(word) : take_short(word))) {
        --next_;
        break;
      }
    }
    for (const std::string& word : words_.subspan(next_)) {
      options_.handed_over.push_back(word == "-H" || word == "--help-backend" ? "--help" : word);
    }
    if (options_.file && options_.program_text) {
      throw Error("give either a file or --program, not both");
    }
    return options_;
  }

 private:
  void take_file(const std::string& word) {
    if (options_.file) {
      throw Error(fmt::format("give one program at a time, not both {} and {}", *options_.file, word));
    }
    options_.file = word;
  }

  void apply(const Option& option, std::optional<std::string> attached) {
    if (option.help.empty()) {
      throw Error(
          "Parlance has no --filter; write the generated text with --no-compile and edit that, with sed for one");
    }
    if (option.flag != nullptr) {
      if (attached) {
        throw Error(fmt::format("--{} takes no value", option.name));
      }
      options_.*option.flag = true;
    } else if (attached || next_ < words_.size()) {
      options_.*option.text = attached ? *attached : words_[next_++];
    } else {
      throw Error(fmt::format("--{} needs a value", option.name));
    }
  }

  bool take_long(const std::string& word) {
    const std::size_t equals = word.find('=');
    const Option* option = find_long(word.substr(0, equals).substr(2));
    if (option != nullptr) {
      apply(*option, equals == std::string::npos ? std::nullopt : std::optional(word.substr(equals + 1)));
    }
    return option != nullptr;
  }

  /// A bundle of letters is taken whole or not at all.
  bool take_short(const std::string& word) {
    std::vector<const Option*> bundle;
    while (bundle.size() + 1 < word.size() && (bundle.empty() || bundle.back()->value.empty())) {
      bundle.push_back(std::ranges::find(kOptions, word[bundle.size() + 1], &Option::letter));
      if (bundle.back() == kOptions.end()) {
        return false;
      }
    }
    const std::string rest = word.substr(bundle.size() + 1);
    for (const Option* option : bundle) {
      apply(*option, option->value.empty() || rest.empty() ? std::nullopt : std::optional(rest));
    }
    return true;
  }

  std::span<const std::string> words_;
  std::size_t next_ = 0;
  DriverOptions options_;
};

}  // namespace

DriverOptions parse_driver_options(std::span<const std::string> words) { return Scanner(words).scan(); }

std::string driver_option_help() {
  std::string text;
  for (const Option& option : kOptions) {
    if (!option.help.empty()) {
      text +=
          fmt::format("  -{}, --{:<14}{}\n", option.letter,
                      fmt::format("{}{}{}", option.name, option.value.empty() ? "" : "=", option.value), option.help);
    }
  }
  return text;
}

std::vector<manual::Option> describe_driver_options(const std::vector<std::string>& backends) {
  std::vector<manual::Option> described{
      {.value = "FILE", .help = "the program; standard input by default, or for -", .paths = manual::Paths::kFiles}};
  for (const Option& option : kOptions) {
    if (!option.help.empty()) {
      described.push_back({.names = {fmt::format("-{}", option.letter), fmt::format("--{}", option.name)},
                           .value = std::string(option.value),
                           .help = std::string(option.help),
                           .words = option.text == &D::backend ? backends : std::vector<std::string>(),
                           .paths = manual::paths_named_by(std::string(option.value))});
    }
  }
  return described;
}

}  // namespace parlance::ncptl
