#include "tools/results/epilogue_reader.h"

#include <fmt/core.h>

#include <charconv>
#include <tuple>
#include <utility>

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/log/verdict_text.h"
#include "runtime/values/error.h"

namespace parlance::results {
namespace {

/// More than any run counts, and little enough that the counts of many logs can be added.
constexpr Int kLargestCount = Int{1} << 48;

/// Takes a text apart from the left.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool accept(std::string_view word) {
    const bool is_next = rest_.starts_with(word);
    rest_.remove_prefix(is_next ? word.size() : 0);
    return is_next;
  }

  /// Up to `end`, which stays, or else all that is left.
  std::string until(std::string_view end) {
    const std::string_view text = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(text.size());
    return std::string(text);
  }

  std::string rest() { return std::string(std::exchange(rest_, {})); }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool at_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

  /// Of any sign and size.
  template <typename Number>
  Number any_number() {
    Number number{};
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error != std::errc()) {
      refuse("a number");
    }
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return number;
  }

  /// Each part is words that must stand there, a real number to read, or a count.
  template <typename... Parts>
  void read(Parts&&... parts) {
    (read_one(parts), ...);
  }

 private:
  void read_one(std::string_view words) {
    if (!accept(words)) {
      refuse(fmt::format("'{}'", words));
    }
  }

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void read_one(Number& number) {
    number = any_number<Number>();
    if constexpr (std::is_integral_v<Number>) {
      if (std::cmp_less(number, 0) || std::cmp_greater(number, kLargestCount)) {
        throw Error(fmt::format("{} cannot be a count", number));
      }
    }
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw Error(fmt::format("{} should stand before {}", wanted, log::in_quotes(rest_)));
  }

  std::string_view rest_;
};

void read_origin(Scanner& key, Scanner& value, Log& log) {
  std::size_t table = 0;
  std::size_t column = 0;
  std::size_t first = 0;
  key.read(table, ", column ", column, ", row");
  const bool is_range = key.accept("s");
  key.read(" ", first);
  std::size_t last = first;
  if (is_range) {
    key.read("-", last);
  }
  log::Origin origin{.first_row = first - 1, .rows = last - first + 1};
  value.read("processor ", origin.processor, " on ");
  origin.host = value.rest();
  Column* found = table - 1 < log.tables.size() && column - 1 < log.tables[table - 1].columns.size()
                      ? &log.tables[table - 1].columns[column - 1]
                      : nullptr;
  if (found == nullptr || last < first || last > found->values.size() ||
      origin.first_row != (found->origins.empty() ? 0 : found->origins.back().first_row + found->origins.back().rows)) {
    throw Error("it names a processor for cells that are not the next in their column");
  }
  found->origins.push_back(std::move(origin));
}

log::Finding read_finding(Scanner& value) {
  log::Finding finding{.fails = !value.accept("passed")};
  value.read(finding.fails ? "failed" : "", "; value ", finding.comparison.value, "; bound ", finding.comparison.bound);
  if (value.accept("; percent ")) {
    value.read(finding.comparison.tolerance);
  }
  if (value.accept("; worst value ")) {
    value.read(finding.worst_value.emplace());
  }
  if (value.accept("; at ")) {
    finding.variables = value.until(";");
    std::ignore = read_variables(finding.variables);
  }
  value.read("; processor ", finding.processor, "; host ");
  finding.host = value.rest();
  return finding;
}

Test read_test(const std::string& name) {
  for (const Test test : {Test::kBelow, Test::kAbove, Test::kAtMost, Test::kAtLeast, Test::kWithin}) {
    if (log::test_name(test) == name) {
      return test;
    }
  }
  throw Error(log::in_quotes(name) + " is not a test");
}

bool read_expectation(Scanner& key, Scanner& value, Log& log) {
  std::uint32_t number = 0;
  key.read(number);
  if (key.at_end()) {
    value.until(":");
    value.read(":");
    value.accept(" ");
    log.verdicts.push_back({.id = number - 1, .text = value.rest()});
    return true;
  }
  if (log.verdicts.empty() || log.verdicts.back().id != number - 1) {
    return false;
  }
  log::Verdict& verdict = log.verdicts.back();
  if (key.accept(log::kPositionSuffix)) {
    value.read("line ", verdict.line, ", column ", verdict.column);
  } else if (key.accept(log::kStatisticSuffix)) {
    verdict.statistic = value.rest();
  } else if (key.accept(log::kTestSuffix)) {
    verdict.test = read_test(value.rest());
  } else if (key.accept(log::kReferenceSuffix)) {
    verdict.reference = value.rest();
  } else if (key.accept(log::kFailuresSuffix)) {
    value.read(verdict.failures, " of ", verdict.checks);
    value.until(",");
    value.read(", on ", verdict.failed_processors, " of ", verdict.processors);
  } else if (key.accept(log::kWorstSuffix)) {
    verdict.findings.push_back(read_finding(value));
  } else {
    return false;
  }
  return true;
}

log::UntilRun read_run(Scanner& key, Scanner& value) {
  log::UntilRun run;
  key.read(run.number);
  value.read(run.iterations);
  value.until(";");
  value.read("; bound ");
  run.met = !value.accept("not ");
  value.read("met; wanted ", run.percent, " percent; ");
  if (value.accept("known to ")) {
    value.read(run.uncertainty.emplace());
  }
  return run;
}

bool read_until_loop(Scanner& key, Scanner& value, Log& log) {
  std::size_t number = 0;
  key.read(number);
  if (key.at_end()) {
    log.until_loops.push_back({.heading = value.rest()});
    return true;
  }
  if (log.until_loops.empty() || number != log.until_loops.size()) {
    return false;
  }
  log::UntilLoop& loop = log.until_loops.back();
  if (key.accept(log::kPositionSuffix)) {
    value.read("line ", loop.line, ", column ", loop.column);
  } else if (key.accept(log::kTotalSuffix)) {
    value.read(loop.iterations, " iterations; ", loop.runs_met, " of ", loop.runs);
  } else if (key.accept(log::kRunSuffix)) {
    loop.listed.push_back(read_run(key, value));
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::vector<std::pair<std::string, Int>> read_variables(std::string_view text) {
  std::vector<std::pair<std::string, Int>> variables;
  for (Scanner rest(text); !rest.at_end();) {
    rest.read(variables.empty() ? "" : ", ");
    std::string name = rest.until(" = ");
    rest.read(" = ");
    variables.emplace_back(std::move(name), rest.any_number<Int>());
  }
  return variables;
}

bool read_structured_entry(const log::Entry& entry, Log& log) {
  Scanner key(entry.key);
  Scanner value(entry.value);
  if (key.accept(log::kExpectationKey)) {
    return key.at_digit() && read_expectation(key, value, log);
  }
  if (key.accept(log::kUntilKey)) {
    return key.at_digit() && read_until_loop(key, value, log);
  }
  if (key.accept(log::kExtremeKey) && key.at_digit()) {
    read_origin(key, value, log);
    return true;
  }
  return false;
}

}  // namespace parlance::results
