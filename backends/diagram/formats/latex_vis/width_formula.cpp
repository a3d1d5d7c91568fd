#include "backends/diagram/formats/latex_vis/width_formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "runtime/values/error.h"

namespace parlance::diagram {
namespace {

using Arguments = std::vector<double>;

struct Function {
  std::string_view name;
  std::size_t fewest;
  std::size_t most;
  double (*apply)(const Arguments&);
};

constexpr auto kFunctions = std::to_array<Function>({
    {"abs", 1, 1, [](const Arguments& x) { return std::abs(x[0]); }},
    {"ceil", 1, 1, [](const Arguments& x) { return std::ceil(x[0]); }},
    {"exp", 1, 1, [](const Arguments& x) { return std::exp(x[0]); }},
    {"float", 1, 1, [](const Arguments& x) { return x[0]; }},
    {"floor", 1, 1, [](const Arguments& x) { return std::floor(x[0]); }},
    {"int", 1, 1, [](const Arguments& x) { return std::trunc(x[0]); }},
    {"log", 1, 2, [](const Arguments& x) { return std::log(x[0]) / (x.size() == 2 ? std::log(x[1]) : 1); }},
    {"log10", 1, 1, [](const Arguments& x) { return std::log10(x[0]); }},
    {"log2", 1, 1, [](const Arguments& x) { return std::log2(x[0]); }},
    {"max", 2, SIZE_MAX, [](const Arguments& x) { return std::ranges::max(x); }},
    {"min", 2, SIZE_MAX, [](const Arguments& x) { return std::ranges::min(x); }},
    {"pow", 2, 2, [](const Arguments& x) { return std::pow(x[0], x[1]); }},
    {"round", 1, 1, [](const Arguments& x) { return std::round(x[0]); }},
    {"sqrt", 1, 1, [](const Arguments& x) { return std::sqrt(x[0]); }},
});

/// Computes while it parses. It takes every branch, so one pass finds every mistake.
class Evaluation {
 public:
  Evaluation(std::string_view text, double size) : text_(text), rest_(text), size_(size) {}

  double whole() {
    const double value = conditional();
    if (skip_spaces(); !rest_.empty()) {
      refuse_rest("an operator");
    }
    return value;
  }

 private:
  [[noreturn]] void refuse(const std::string& why) const {
    throw Error(fmt::format("bad --arrow-width \"{}\": {}", text_, why));
  }

  [[noreturn]] void refuse_rest(std::string_view wanted) const {
    refuse(fmt::format("expected {} {}", wanted, rest_.empty() ? "at the end" : fmt::format("before \"{}\"", rest_)));
  }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size())); }

  bool take(std::string_view symbol) {
    skip_spaces();
    const bool is_next = rest_.starts_with(symbol);
    rest_.remove_prefix(is_next ? symbol.size() : 0);
    return is_next;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) {
      refuse_rest(fmt::format("\"{}\"", symbol));
    }
  }

  double conditional() {
    const double value = comparison();
    if (!take("if")) {
      return value;
    }
    const double condition = comparison();
    expect("else");
    const double other = conditional();
    return condition != 0 ? value : other;
  }

  /// `a < b < c` means that both hold.
  double comparison() {
    double left = sum();
    std::optional<bool> holds;
    while (true) {
      constexpr auto kRelations = std::to_array<std::string_view>({"<=", ">=", "==", "!=", "<", ">"});
      const auto* relation = std::ranges::find_if(kRelations, [&](std::string_view symbol) { return take(symbol); });
      if (relation == kRelations.end()) {
        return holds ? static_cast<double>(*holds) : left;
      }
      const double right = sum();
      const std::array truths{left <= right, left >= right, left == right, left != right, (left < right), left > right};
      holds = holds.value_or(true) && truths[static_cast<std::size_t>(relation - kRelations.begin())];
      left = right;
    }
  }

  double sum() {
    double value = product();
    while (true) {
      if (take("+")) {
        value += product();
      } else if (take("-")) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    double value = signed_power();
    while (true) {
      if (take("*")) {
        value *= signed_power();
      } else if (take("//")) {
        value = std::floor(value / signed_power());
      } else if (take("/")) {
        value /= signed_power();
      } else if (take("%")) {
        const double divisor = signed_power();
        value -= divisor * std::floor(value / divisor);
      } else {
        return value;
      }
    }
  }

  double signed_power() {
    if (take("-")) {
      return -signed_power();
    }
    if (take("+")) {
      return signed_power();
    }
    const double base = atom();
    return take("**") ? std::pow(base, signed_power()) : base;
  }

  double atom() {
    if (take("(")) {
      const double value = conditional();
      expect(")");
      return value;
    }
    take("math.");
    if (!rest_.empty() && std::isalpha(static_cast<unsigned char>(rest_[0])) == 0 && rest_[0] != '_') {
      double value = 0;
      if (const auto parsed = std::from_chars(rest_.begin(), rest_.end(), value); parsed.ec == std::errc()) {
        rest_ = {parsed.ptr, rest_.end()};
        return value;
      }
      refuse_rest("a value");
    }
    const std::string_view name(rest_.begin(), std::ranges::find_if(rest_, [](unsigned char letter) {
                                  return std::isalnum(letter) == 0 && letter != '_';
                                }));
    if (name.empty()) {
      refuse_rest("a value");
    }
    rest_.remove_prefix(name.size());
    return name == "m" ? size_ : name == "pi" ? std::numbers::pi : name == "e" ? std::numbers::e : call(name);
  }

  double call(std::string_view name) {
    const auto* function = std::ranges::find(kFunctions, name, &Function::name);
    if (function == kFunctions.end()) {
      std::string known = "m, e, pi";
      for (const Function& other : kFunctions) {
        known.append(", ").append(other.name);
      }
      refuse(fmt::format("unknown name \"{}\"; the names are {}", name, known));
    }
    expect("(");
    Arguments arguments;
    do {
      arguments.push_back(conditional());
    } while (take(","));
    expect(")");
    if (arguments.size() < function->fewest || arguments.size() > function->most) {
      refuse(fmt::format("too {} arguments for {}", arguments.size() < function->fewest ? "few" : "many", name));
    }
    return function->apply(arguments);
  }

  std::string_view text_;
  std::string_view rest_;
  double size_;
};

}  // namespace

WidthFormula::WidthFormula(std::string text) : text_(std::move(text)) {
  // This also bounds the parser's depth.
  constexpr std::size_t kLongest = 1000;
  if (text_.size() > kLongest) {
    throw Error(fmt::format("bad --arrow-width: it is longer than {} characters", kLongest));
  }
  Evaluation(text_, 1).whole();
}

double WidthFormula::operator()(Int size) const { return Evaluation(text_, static_cast<double>(size)).whole(); }

}  // namespace parlance::diagram
