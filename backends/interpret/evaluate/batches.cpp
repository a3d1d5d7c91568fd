#include "backends/interpret/evaluate/batches.h"

#include <algorithm>
#include <array>
#include <optional>

#include "backends/interpret/evaluate/functions.h"
#include "compiler/ir/walk.h"

namespace parlance::interpret {
namespace {

/// A mesh function has this many; only MIN and MAX can have more.
constexpr std::size_t kMostArguments = 7;

/// With it, `column[i * stride_of(column)]` is task i's value whether or not the column has one for each.
std::size_t stride_of(const std::vector<Int>& column) { return column.size() > 1 ? 1 : 0; }

template <typename Test>
void keep_where(std::vector<Int>& tasks, Test test) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const Int task = tasks[i];
    const bool passes = test(i);
    tasks[kept] = task;
    kept += passes ? 1 : 0;
  }
  tasks.resize(kept);
}

/// Dividing is most of the cost of a typical condition. By one divisor below 2^32, and of such numbers, it is an exact
/// multiplication (Lemire, Kaser and Kurz, 2019). False if that does not apply.
bool divide_quickly(ir::BinaryOperator op, std::vector<Int>& numbers, Int divisor) {
  Int all_bits = divisor;
  for (const Int number : numbers) {
    all_bits |= number;
  }
  if (divisor < 2 || (all_bits >> 32) != 0) {
    return false;
  }
  const std::uint64_t inverse = UINT64_MAX / static_cast<std::uint64_t>(divisor) + 1;
  for (Int& number : numbers) {
    const auto quotient =
        static_cast<Int>((static_cast<unsigned __int128>(inverse) * static_cast<std::uint64_t>(number)) >> 64);
    number = op == ir::BinaryOperator::kDivide ? quotient : number - quotient * divisor;
  }
  return true;
}

}  // namespace

Batches::Scratch::Scratch(Batches& batches)
    : column(batches.borrowed_ < batches.scratch_.size() ? batches.scratch_[batches.borrowed_]
                                                         : batches.scratch_.emplace_back()),
      batches_(batches) {
  ++batches.borrowed_;
}

template <typename Node>
bool Batches::varies(const Node& node) const {
  const ir::Uses uses(node);
  return varying_ ? uses.mentions(varying_) : uses.my_task;
}

void Batches::compute(const ir::Expression& expression, Varying varying, std::span<const Int> tasks,
                      std::vector<Int>& results) {
  varying_ = varying;
  evaluate(expression, tasks, results);
  results.resize(tasks.size(), Int{results[0]});
}

void Batches::filter(const ir::Condition& condition, Varying varying, std::vector<Int>& tasks) {
  varying_ = varying;
  keep(condition, tasks);
}

template <typename Function>
void Batches::evaluate_call(const std::vector<ir::Expression>& arguments, std::span<const Int> tasks, Column& result,
                            Function function) {
  std::array<std::optional<Scratch>, kMostArguments> columns;
  std::array<Int, kMostArguments> row{};
  std::array<std::size_t, kMostArguments> varying{};
  std::size_t varying_count = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Column& column = columns[i].emplace(*this).column;
    evaluate(arguments[i], tasks, column);
    row[i] = column[0];
    varying[varying_count] = i;
    varying_count += stride_of(column);
  }
  result.resize(varying_count > 0 ? tasks.size() : 1);
  for (std::size_t task = 0; task < result.size(); ++task) {
    for (const std::size_t i : std::span(varying).first(varying_count)) {
      row[i] = columns[i]->column[task];
    }
    result[task] = function(std::span<const Int>(row).first(arguments.size()));
  }
}

void Batches::evaluate(const ir::Chain& chain, std::span<const Int> tasks, Column& result) {
  evaluate(chain.operands[0], tasks, result);
  const Scratch scratch(*this);
  const Column& right = scratch.column;
  for (std::size_t i = 0; i < chain.operators.size(); ++i) {
    const ir::BinaryOperator op = chain.operators[i];
    evaluate(chain.operands[i + 1], tasks, scratch.column);
    const bool is_division = op == ir::BinaryOperator::kDivide || op == ir::BinaryOperator::kModulo;
    if (is_division && right.size() == 1 && result.size() > 1 && divide_quickly(op, result, right[0])) {
      continue;
    }
    result.resize(std::max(result.size(), right.size()), Int{result[0]});
    with_operator(op, [&, stride = stride_of(right)](auto operation) {
      for (std::size_t task = 0; task < result.size(); ++task) {
        result[task] = operation(result[task], right[task * stride]);
      }
    });
  }
}

void Batches::evaluate(const ir::Expression& expression, std::span<const Int> tasks, Column& result) {
  const auto* use = std::get_if<ir::VariableUse>(&expression.node);
  const auto* fact = std::get_if<ir::Fact>(&expression.node);
  const auto* plain = std::get_if<ir::Call>(&expression.node);
  if ((use != nullptr && use->id == varying_) || (fact != nullptr && *fact == ir::Fact::kMyTask && !varying_)) {
    result.assign(tasks.begin(), tasks.end());
  } else if (const auto* chain = std::get_if<ir::Chain>(&expression.node)) {
    evaluate(*chain, tasks, result);
  } else if (const auto* mesh = std::get_if<ir::MeshCall>(&expression.node)) {
    evaluate_call(mesh->arguments, tasks, result, [&](std::span<const Int> row) { return call(*mesh, row); });
  } else if (plain != nullptr && plain->function != ir::Function::kReal && plain->arguments.size() <= kMostArguments) {
    evaluate_call(plain->arguments, tasks, result, [&](std::span<const Int> row) {
      return call(plain->function, row, {scope_.mapping, scope_.tasks_per_node}, nullptr);
    });
  } else {
    result.resize(use == nullptr && varies(expression) ? tasks.size() : 1);
    for (std::size_t i = 0; i < result.size(); ++i) {
      become(tasks[i]);
      result[i] = scope_.integer(expression);
    }
  }
}

void Batches::keep(const ir::Comparison& comparison, Column& tasks) {
  const Scratch left(*this);
  const Scratch right(*this);
  evaluate(comparison.left, tasks, left.column);
  evaluate(comparison.right, tasks, right.column);
  with_relation(comparison.relation, [&, l = stride_of(left.column), r = stride_of(right.column)](auto relates) {
    keep_where(tasks, [&](std::size_t i) { return relates(left.column[i * l], right.column[i * r]); });
  });
}

// Each part sees only the tasks that no earlier one has taken, as it would one task at a time.
void Batches::keep_any(const ir::Junction& junction, Column& tasks) {
  const Scratch undecided(*this);
  const Scratch taken(*this);
  const auto remove = [](Column& from, const Column& unwanted) {
    keep_where(from, [&, next = unwanted.begin()](std::size_t i) mutable {
      const bool is_unwanted = next != unwanted.end() && *next == from[i];
      next += is_unwanted ? 1 : 0;
      return !is_unwanted;
    });
  };
  undecided.column = tasks;
  for (const ir::Condition& part : junction.parts) {
    taken.column = undecided.column;
    keep(part, taken.column);
    remove(undecided.column, taken.column);
  }
  remove(tasks, undecided.column);
}

void Batches::keep(const ir::Condition& condition, Column& tasks) {
  if (tasks.empty()) {
    return;
  }
  const auto* junction = std::get_if<ir::Junction>(&condition.node);
  const auto* membership = std::get_if<ir::Membership>(&condition.node);
  const Scratch values(*this);
  const auto keep_by_value = [&](const ir::Expression& expression, auto test) {
    evaluate(expression, tasks, values.column);
    keep_where(tasks,
               [&, stride = stride_of(values.column)](std::size_t i) { return test(values.column[i * stride]); });
  };
  if (const auto* comparison = std::get_if<ir::Comparison>(&condition.node)) {
    keep(*comparison, tasks);
  } else if (const auto* parity = std::get_if<ir::Parity>(&condition.node)) {
    keep_by_value(parity->value, [&](Int value) { return values::is_odd(value) == parity->odd; });
  } else if (membership != nullptr && !varies(membership->ranges)) {
    values::Ranges among;
    scope_.fill(membership->ranges, among);
    keep_by_value(membership->value, [&](Int value) { return among.contains(value) != membership->negated; });
  } else if (junction != nullptr && junction->needs_all) {
    for (const ir::Condition& part : junction->parts) {
      keep(part, tasks);
    }
  } else if (junction != nullptr) {
    keep_any(*junction, tasks);
  } else {
    keep_where(tasks, [&](std::size_t i) {
      become(tasks[i]);
      return scope_.holds(condition);
    });
  }
}

}  // namespace parlance::interpret
