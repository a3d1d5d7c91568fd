#include "backends/interpret/evaluate/rules.h"

#include <algorithm>
#include <numeric>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::interpret {
namespace {

using Wide = __int128;

/// Tasks from `first` to `last`, both among them, `step` apart. Rules stay in this form until the end, so that a large
/// set costs nothing if another part of the rule cuts it down.
struct Stride {
  Int first;
  Int last;
  Int step;
};

using Strides = values::SmallList<Stride, 8>;

class Enumerator {
 public:
  explicit Enumerator(Scope& scope) : scope_(scope), last_task_(scope.num_tasks() - 1) {}

  void add(const ir::Rule& rule, Strides& strides) {
    switch (rule.kind) {
      case ir::Rule::kEverybody: add(0, last_task_, 1, strides); break;
      case ir::Rule::kIf: add(0, scope_.holds(*rule.guard) ? last_task_ : -1, 1, strides); break;
      case ir::Rule::kCompared: add_compared(rule.relation, scope_.integer(*rule.operand), strides); break;
      case ir::Rule::kBetween: {
        const auto [low, high] = std::minmax({scope_.integer(*rule.operand), scope_.integer(*rule.second)});
        add(low, high, 1, strides);
        break;
      }
      case ir::Rule::kAmong: add_among(*rule.ranges, strides); break;
      case ir::Rule::kEven: add(0, last_task_, 2, strides); break;
      case ir::Rule::kOdd: add(1, last_task_, 2, strides); break;
      case ir::Rule::kRemainder:
      case ir::Rule::kQuotient: add_divided(rule, strides); break;
      case ir::Rule::kAllOf: add_common(rule.parts, strides); break;
      case ir::Rule::kAnyOf:
        for (const ir::Rule& part : rule.parts) {
          add(part, strides);
        }
    }
  }

 private:
  static Wide divisor(Int value) {
    if (value == 0) {
      values::division_by_zero(0, "/");
    }
    return value < 0 ? -Wide{value} : value;
  }

  /// `first`, `first + step`, ... up to `bound`, as far as they are tasks.
  void add(Wide first, Wide bound, Wide step, Strides& strides) const {
    if (first < 0) {
      first += (step - 1 - first) / step * step;
    }
    bound = std::min<Wide>(bound, last_task_);
    if (first <= bound) {
      const auto start = static_cast<Int>(first);
      const auto span = static_cast<Int>(bound - first);
      const Int stride = step > span ? 1 : static_cast<Int>(step);
      strides.push_back({start, step > span ? start : start + span / stride * stride, stride});
    }
  }

  void add_compared(ir::Relation relation, Int operand, Strides& strides) const {
    using enum ir::Relation;
    const Wide value = operand;
    if (relation == kLess || relation == kNotEqual || relation == kAtMost) {
      add(0, relation == kAtMost ? value : value - 1, 1, strides);
    }
    if (relation == kGreater || relation == kNotEqual || relation == kAtLeast) {
      add(relation == kAtLeast ? value : value + 1, last_task_, 1, strides);
    }
    if (relation == kEqual) {
      add(value, value, 1, strides);
    } else if (relation == kDivides) {
      add(0, last_task_, divisor(operand), strides);
    }
  }

  void add_among(const std::vector<ir::Range>& ranges, Strides& strides) {
    values::Ranges among;
    scope_.fill(ranges, among);
    values::Ranges::Run run{};
    for (values::Ranges::Runs runs(among); runs.next(run);) {
      const Wide last = run.first + Wide{run.step} * (run.count - 1);
      add(std::min<Wide>(run.first, last), std::max<Wide>(run.first, last), run.step == 0 ? 1 : divisor(run.step),
          strides);
    }
  }

  void add_divided(const ir::Rule& rule, Strides& strides) {
    const Int signed_divisor = scope_.integer(*rule.second);
    const Wide size = divisor(signed_divisor);
    const Wide wanted = scope_.integer(*rule.operand);
    if (rule.kind == ir::Rule::kRemainder) {
      add(wanted, wanted >= 0 && wanted < size ? last_task_ : kNoTask, size, strides);
    } else {
      const Wide block = signed_divisor < 0 ? -wanted : wanted;
      add(block * size, block * size + size - 1, 1, strides);
    }
  }

  void add_intersection(Stride a, Stride b, Strides& strides) const {
    if (a.step < b.step) {
      std::swap(a, b);
    }
    const Int last = std::min(a.last, b.last);
    Int task = a.first + std::max<Int>(0, (b.first - a.first + a.step - 1) / a.step) * a.step;
    // The remainders repeat after b.step tries.
    for (Int tries = b.step; tries > 0 && task <= last; --tries, task += a.step) {
      if ((task - b.first) % b.step == 0) {
        add(task, last, std::lcm(a.step, b.step), strides);
        return;
      }
    }
  }

  void add_common(const std::vector<ir::Rule>& parts, Strides& strides) {
    Strides common;
    add(parts[0], common);
    for (std::size_t i = 1; i < parts.size() && !common.empty(); ++i) {
      Strides part;
      add(parts[i], part);
      const Strides so_far = common;
      common.clear();
      for (const Stride& a : so_far) {
        for (const Stride& b : part) {
          add_intersection(a, b, common);
        }
      }
    }
    for (const Stride& stride : common) {
      strides.push_back(stride);
    }
  }

  static constexpr Int kNoTask = -1;

  Scope& scope_;
  Int last_task_;
};

plan::TaskSet written_out(const Strides& strides) {
  values::SmallList<plan::TaskSet::Interval, 8> intervals;
  for (const Stride& stride : strides) {
    const Int length = stride.step == 1 ? stride.last - stride.first + 1 : 1;
    for (Int task = stride.first; task <= stride.last; task += std::max(length, stride.step)) {
      intervals.push_back({task, task + length});
    }
  }
  if (strides.size() > 1) {
    std::ranges::sort(intervals, {}, &plan::TaskSet::Interval::begin);
  }
  plan::TaskSet tasks;
  for (const plan::TaskSet::Interval& interval : intervals) {
    tasks.append(interval);
  }
  return tasks;
}

}  // namespace

std::optional<plan::TaskSet> enumerate(const ir::Solution& solution, Scope& scope) {
  try {
    for (const ir::Expression* operand : solution.operands) {
      scope.integer(*operand);
    }
    if (std::ranges::any_of(solution.divisors, [&](const ir::Expression* e) { return scope.integer(*e) == 0; })) {
      return std::nullopt;
    }
    Strides strides;
    Enumerator(scope).add(solution.rule, strides);
    return written_out(strides);
  } catch (const Error&) {
    // The condition itself may never reach what failed here. Trying it tells.
    return std::nullopt;
  }
}

}  // namespace parlance::interpret
