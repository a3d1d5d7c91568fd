// The solver and the batches are only faster ways to what trying one task at a time gives.

#include <gtest/gtest.h>

#include "backends/interpret/evaluate/rules.h"
#include "backends/interpret/evaluate/selector.h"
#include "compiler/ir/compile.h"
#include "runtime/values/error.h"
#include "tests/properties/generator/generator.h"

namespace parlance::interpret {
namespace {

using Numbers = std::vector<Int>;

struct Attempt {
  std::optional<Numbers> numbers;
  std::string error;
};

Attempt attempt(const std::function<void(Numbers&)>& compute) {
  try {
    Numbers numbers;
    compute(numbers);
    return {numbers};
  } catch (const Error& error) {
    return {std::nullopt, error.what()};
  }
}

/// A statement by which each task s sends to some tasks t, at one task count.
class Case {
 public:
  Case(const std::string& targets, Int num_tasks)
      : program_(ir::compile("test.ncptl", "All tasks s send a message to " + targets).program.value()),
        transfer_(std::get<ir::Transfer>(program_.sentences[0].body[0].node)),
        scope(program_, num_tasks, files_) {
    scope.mapping.assign(0, num_tasks - 1);
  }

  [[nodiscard]] const ir::Tasks& senders() const { return transfer_.senders; }
  [[nodiscard]] const ir::Tasks& receivers() const { return transfer_.receivers; }
  [[nodiscard]] const ir::Condition& condition() const {
    return std::get<ir::TasksSuchThat>(receivers().set).condition;
  }

  void scan(Numbers& tasks) {
    for (Int task = 0; task < scope.num_tasks(); ++task) {
      scope.bind(receivers().variable, task);
      if (scope.holds(condition())) {
        tasks.push_back(task);
      }
    }
  }

 private:
  values::DataFiles files_{values::DataFiles::Reading::kOnce, {}};
  ir::Program program_;
  const ir::Transfer& transfer_;

 public:
  Scope scope;
};

class Solving : public testing::Test {
 protected:
  /// Does not depend on t. Some are at the edges of the integers, and some fail for one s.
  std::string operand() {
    return fixed_.below(8) > 0
               ? fixed_.fill_any({"@n", "@e", "(s + @n)", "(num_tasks - @n)", "(@n * 37)"}, 2)
               : fixed_.fill_any(
                     {"9223372036854775807", "(-9223372036854775808)", "(1 << 32)", "0", "(6 / (s - 1))", "(-@n)"}, 0);
  }

  std::string with_operands(std::initializer_list<std::string_view> patterns) {
    std::string text;
    for (const char letter : patterns.begin()[fixed_.below(patterns.size())]) {
      text += letter == '#' ? operand() : std::string(1, letter);
    }
    return text;
  }

  std::string solvable_test() {
    return fixed_.below(8) == 0 ? fixed_.fill("t is in @r", 2)
                                : with_operands({"t = #",          "# = t",
                                                 "t <> #",         "t < #",
                                                 "# < t",          "t <= #",
                                                 "# <= t",         "t > #",
                                                 "# > t",          "t >= #",
                                                 "# >= t",         "# divides t",
                                                 "t is even",      "t is odd",
                                                 "t mod # = #",    "t mod 3 = s mod 3",
                                                 "1 = t mod #",    "t / # = #",
                                                 "t / -3 = -s",    "t is in [#, #]",
                                                 "t is in {#, #}", "t is in {90, 83, ..., #}",
                                                 "# < #",          "t = # \\/ t = # \\/ t = s"});
  }

  std::string other_test() {
    return any_.below(2) == 0 ? any_.fill("@c", 2)
                              : with_operands({"t divides #", "12 / (t - 2) > #", "(t + s) mod # = 1", "t * t < #",
                                               "# divides t + 1", "t / # is odd", "t mod # < 2", "t is not in {#}",
                                               "t is not in [#, #]", "t + # > 3", "sqrt(t - 2) > 0", "t mod # = t"});
  }

  std::string condition(int depth, bool is_solvable) {
    if (depth == 0 || fixed_.below(4) == 0) {
      return is_solvable || fixed_.below(3) > 0 ? solvable_test() : other_test();
    }
    const char* const junction = fixed_.below(3) == 0 ? " \\/ " : " /\\ ";
    std::string text = "(" + condition(depth - 1, is_solvable);
    for (std::size_t more = 1 + fixed_.below(2); more > 0; --more) {
      text += junction + condition(depth - 1, is_solvable);
    }
    return text + ")";
  }

  void expect_equal(const Attempt& quick, const Attempt& plain) {
    ++(!plain.numbers ? failures_ : plain.numbers->empty() ? empty_ : filled_);
    // A test that the solver spares a task cannot overflow.
    if (plain.error.find("integer overflow") == std::string::npos || !quick.numbers) {
      EXPECT_EQ(quick.numbers, plain.numbers) << quick.error << plain.error;
    }
  }

  void expect_every_outcome() const {
    EXPECT_GT(failures_, 20);
    EXPECT_GT(empty_, 20);
    EXPECT_GT(filled_, 4 * failures_ / 3);
  }

  test::Generator fixed_{1, {"s"}};
  test::Generator any_{2, {"s", "t"}};
  int failures_ = 0;
  int empty_ = 0;
  int filled_ = 0;
};

TEST_F(Solving, MembersAreThoseThatAScanFinds) {
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    const std::string text = condition(2, i % 3 == 0);
    Case given("tasks t such that " + text, std::array{1, 7, 24, 100, 13, 600, 2}[static_cast<std::size_t>(i % 7)]);
    Selector selector(given.scope, [](std::size_t) {});
    for (const Int s : {0, 1, 5}) {
      SCOPED_TRACE(testing::Message() << text << " for s = " << s << " of " << given.scope.num_tasks());
      given.scope.bind(given.senders().variable, s);
      const Attempt solved = attempt([&](Numbers& tasks) {
        for (const Int task : selector.members(given.receivers())) {
          tasks.push_back(task);
        }
      });
      expect_equal(solved, attempt([&](Numbers& tasks) { given.scan(tasks); }));
    }
  }
  expect_every_outcome();
}

TEST_F(Solving, PairsAreThoseThatAScanFinds) {
  for (int i = 0; i < 1500 && !HasFailure(); ++i) {
    const std::string text =
        i % 2 == 0 ? condition(1, false) : with_operands({"t = #", "t = # \\/ # = t", "t = s \\/ t = # \\/ t = #"});
    // A few fill more than one batch.
    Case given("tasks t such that " + text, i % 151 == 0 ? 530 : 1 + i % 13);
    SCOPED_TRACE(testing::Message() << text << " for " << given.scope.num_tasks());
    const Attempt solved = attempt([&](Numbers& ends) {
      const auto take = [&](std::span<const Pair> pairs) {
        for (const Pair& pair : pairs) {
          ends.insert(ends.end(), {pair.outer, pair.inner});
        }
      };
      Selector selector(given.scope, [](std::size_t) {});
      selector.for_pairs(given.senders(), selector.members(given.senders()), given.receivers(), [](double) {}, take);
    });
    const Attempt scanned = attempt([&](Numbers& ends) {
      for (Int s = 0; s < given.scope.num_tasks(); ++s) {
        given.scope.bind(given.senders().variable, s);
        Numbers receivers;
        given.scan(receivers);
        for (const Int t : receivers) {
          ends.insert(ends.end(), {s, t});
        }
      }
    });
    expect_equal(solved, scanned);
  }
  expect_every_outcome();
}

TEST_F(Solving, SolvableShapesNeedNoScan) {
  constexpr int kConditions = 500;
  int listed = 0;
  for (int i = 0; i < kConditions; ++i) {
    const std::string text = condition(2, true);
    Case given("tasks t such that " + text, 50);
    const ir::Solution solution = ir::solve(given.condition(), given.receivers().variable.value());
    EXPECT_TRUE(solution.exact) << text;
    listed += enumerate(solution, given.scope) ? 1 : 0;
  }
  // The others divide by zero.
  EXPECT_GT(listed, kConditions * 3 / 4);
}

TEST_F(Solving, BatchesComputeWhatAScopeDoes) {
  // The last two lie on either side of 2^32, where dividing changes its method.
  const std::array<Numbers, 4> columns{{{4},
                                        {0, 1, 2, 3, 5, 8, 9, 64},
                                        {7, 2147483648, 4294967294, 4294967295},
                                        {4294967296, Int{1} << 47, Int{1} << 62}}};
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    const bool is_large = i % 4 == 0;
    const std::string text =
        is_large ? with_operands({"(t + #) / #", "(t + #) mod #", "t / (4294967295 - #)", "t mod (2147483647 + #)"})
                 : fixed_.fill("@e", 3);
    SCOPED_TRACE(text);
    Case given(is_large ? "tasks t such that " + text + " = 0" : "task " + text, 9);
    const ir::Expression& expression = is_large ? std::get<ir::Comparison>(given.condition().node).left
                                                : std::get<ir::OneTask>(given.receivers().set).task;
    const auto variable = is_large ? given.receivers().variable : given.senders().variable;
    Batches batches(given.scope);
    for (const Numbers& tasks : std::span(columns).first(is_large ? 4 : 2)) {
      const Attempt together =
          attempt([&](Numbers& results) { batches.compute(expression, variable, tasks, results); });
      const Attempt singly = attempt([&](Numbers& results) {
        for (const Int task : tasks) {
          given.scope.bind(variable, task);
          results.push_back(given.scope.integer(expression));
        }
      });
      EXPECT_EQ(together.numbers, singly.numbers) << together.error << singly.error;
    }
  }
}

TEST_F(Solving, BatchesFilterAsAScopeDoes) {
  for (int i = 0; i < 1500 && !HasFailure(); ++i) {
    const std::string text = any_.fill("@c", 3);
    Case given("tasks t such that " + text, 10);
    const Attempt together = attempt([&](Numbers& tasks) {
      tasks = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
      Batches(given.scope).filter(given.condition(), given.receivers().variable, tasks);
    });
    EXPECT_EQ(together.numbers, attempt([&](Numbers& tasks) { given.scan(tasks); }).numbers) << text;
  }
}

}  // namespace
}  // namespace parlance::interpret
