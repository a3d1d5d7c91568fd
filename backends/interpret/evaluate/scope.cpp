#include "backends/interpret/evaluate/scope.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "backends/interpret/evaluate/functions.h"
#include "runtime/values/overloaded.h"

namespace parlance::interpret {
namespace {

template <typename Number>
constexpr bool kIsReal = std::is_same_v<Number, double>;

template <typename Number, std::size_t kInline>
std::span<const Number> view(const values::SmallList<Number, kInline>& list) {
  return {list.begin(), list.size()};
}

}  // namespace

Scope::Scope(const ir::Program& program, Int num_tasks, values::DataFiles& files, Int node_size)
    : variables(program.variables.size()), mapping(num_tasks), tasks_per_node(node_size), files_(files) {}

void Scope::set_parameters(const ir::Program& program, const std::vector<Int>& values) {
  for (std::size_t i = 0; i < program.parameters.size(); ++i) {
    bind(program.parameters[i].variable, values.at(i));
  }
}

template <typename Number>
Int Scope::whole(const ir::Expression& expression) {
  if constexpr (kIsReal<Number>) {
    return values::truncated(real(expression));
  } else {
    return integer(expression);
  }
}

template <typename Number>
Number Scope::value_of(const ir::Call& call) {
  if (call.function == ir::Function::kReal) {
    const double exact = real(call.arguments[0]);
    if constexpr (kIsReal<Number>) {
      return exact;
    } else {
      return values::rounded(exact);
    }
  }
  values::SmallList<Number, 4> arguments;
  for (const ir::Expression& argument : call.arguments) {
    arguments.push_back(value<Number>(argument));
  }
  return interpret::call(call.function, view(arguments), {mapping, tasks_per_node}, random);
}

template <typename Number>
Number Scope::value_of(const ir::FileCall& call) {
  const values::FileCell cell{call.path, whole<Number>(*call.column), whole<Number>(*call.row), call.column_separators,
                              call.row_separators};
  if constexpr (kIsReal<Number>) {
    return files_.real(cell);
  } else {
    return files_.integer(cell);
  }
}

template <typename Number>
Number Scope::value(const ir::Expression& expression) {
  const auto as_number = [](Int integer) { return static_cast<Number>(integer); };
  return std::visit(Overloaded{
                        [&](const ir::Literal& literal) -> Number {
                          if constexpr (kIsReal<Number>) {
                            return literal.real;
                          } else {
                            return literal.integer ? *literal.integer : values::out_of_range(literal.text.c_str());
                          }
                        },
                        [&](const ir::VariableUse& use) { return as_number(variables[use.id]); },
                        [&](ir::Fact fact) {
                          return as_number(fact == ir::Fact::kNumTasks ? num_tasks()
                                           : fact == ir::Fact::kMyTask ? my_task
                                                                       : values::page_size());
                        },
                        [&](Counter counter) -> Number {
                          if (counter != Counter::kElapsedUsecs) {
                            return as_number(counters[static_cast<std::size_t>(counter)]);
                          }
                          if constexpr (kIsReal<Number>) {
                            return elapsed_usecs;
                          } else {
                            return values::truncated(elapsed_usecs);
                          }
                        },
                        [&](const ir::Unary& unary) -> Number {
                          if (unary.op == ir::UnaryOperator::kComplement) {
                            return as_number(values::complement(whole<Number>(*unary.operand)));
                          }
                          if constexpr (kIsReal<Number>) {
                            return -real(*unary.operand);
                          } else {
                            return values::negate(integer(*unary.operand));
                          }
                        },
                        [&](const ir::Chain& chain) {
                          auto result = value<Number>(chain.operands[0]);
                          for (std::size_t i = 0; i < chain.operators.size(); ++i) {
                            result = apply(chain.operators[i], result, value<Number>(chain.operands[i + 1]));
                          }
                          return result;
                        },
                        [&](const ir::MeshCall& mesh) {
                          std::array<Int, 7> arguments{};
                          for (std::size_t i = 0; i < mesh.arguments.size(); ++i) {
                            arguments[i] = whole<Number>(mesh.arguments[i]);
                          }
                          return as_number(call(mesh, arguments));
                        },
                        [&](const ir::Choice& choice) {
                          std::size_t arm = 0;
                          while (arm < choice.conditions.size() && !test<Number>(choice.conditions[arm])) {
                            ++arm;
                          }
                          return value<Number>(choice.values[arm]);
                        },
                        [&](const auto& call) { return value_of<Number>(call); },
                    },
                    expression.node);
}

template <typename Number>
bool Scope::test(const ir::Condition& condition) {
  return std::visit(
      Overloaded{
          [&](const ir::Comparison& comparison) {
            const auto left = value<Number>(comparison.left);
            const auto right = value<Number>(comparison.right);
            return with_relation(comparison.relation, [&](auto relates) { return relates(left, right); });
          },
          [&](const ir::Parity& parity) { return values::is_odd(whole<Number>(parity.value)) == parity.odd; },
          [&](const ir::Membership& membership) {
            const Int sought = integer(membership.value);
            values::Ranges among;
            fill(membership.ranges, among);
            return among.contains(sought) != membership.negated;
          },
          [&](const ir::Between& between) {
            const std::array operands{value<Number>(between.value), value<Number>(between.one_end),
                                      value<Number>(between.other_end)};
            return values::between(operands[0], operands[1], operands[2]) != between.negated;
          },
          [&](const ir::Junction& junction) {
            for (const ir::Condition& part : junction.parts) {
              if (test<Number>(part) != junction.needs_all) {
                return !junction.needs_all;
              }
            }
            return junction.needs_all;
          },
      },
      condition.node);
}

template <typename Number>
values::SmallList<Number, 8> Scope::terms_of(const ir::Sequence& sequence) {
  values::SmallList<Number, 8> terms;
  for (const ir::Expression& term : sequence.terms) {
    terms.push_back(value<Number>(term));
  }
  if (sequence.bound) {
    terms.push_back(value<Number>(*sequence.bound));
  }
  return terms;
}

void Scope::generate(const ir::Comprehension& comprehension, std::size_t generator, values::Ranges& values) {
  if (generator == comprehension.generators.size()) {
    if (!comprehension.filter || holds(*comprehension.filter)) {
      values.add(integer(comprehension.value));
    }
    return;
  }
  values::Ranges source;
  fill(comprehension.generators[generator].ranges, source);
  for (const Int each : source) {
    bind(comprehension.generators[generator].variable, each);
    generate(comprehension, generator + 1, values);
    if (++turns_ > turns_between_reports_ && on_generating) {
      report_generating(values);
    }
  }
}

void Scope::report_generating(const values::Ranges& values) {
  std::size_t runs = 0;
  values::Ranges::Run run{};
  for (values::Ranges::Runs walk(values); walk.next(run);) {
    ++runs;
  }
  // So counting the runs costs no more than making them did, and their number at most doubles before the next report.
  turns_between_reports_ = std::max<std::size_t>(runs, 1 << 16);
  on_generating(std::exchange(turns_, 0), 2.0 * static_cast<double>(runs * sizeof(run)));
}

void Scope::fill(const std::vector<ir::Range>& ranges, values::Ranges& values) {
  for (const ir::Range& range : ranges) {
    const auto* sequence = std::get_if<ir::Sequence>(&range.node);
    if (sequence == nullptr) {
      generate(std::get<ir::Comprehension>(range.node), 0, values);
    } else if (!sequence->bound) {
      for (const ir::Expression& term : sequence->terms) {
        values.add(integer(term));
      }
    } else if (!values.add_progression(view(terms_of<Int>(*sequence)))) {
      values.settle(view(terms_of<double>(*sequence)));
    }
  }
}

Int Scope::integer(const ir::Expression& expression) { return value<Int>(expression); }
double Scope::real(const ir::Expression& expression) { return value<double>(expression); }
bool Scope::holds(const ir::Condition& condition) { return test<Int>(condition); }

}  // namespace parlance::interpret
