#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/analysis/scopes.h"

namespace parlance::analysis {

/// Where an expression stands, which decides what it may contain.
enum class Context : std::uint8_t {
  kRunTime,   ///< what is output, logged or handed to embedded code
  kPlanning,  ///< loop counts and ranges, assertions, delays, touches, processor numbers
  // Tasks must agree on the rest.
  kIfCondition,
  kTaskDescription,
  kMessage,
  kBinding,
  kArgument,  ///< of a pattern
  kDefault,
};

/// A task variable that a part of its statement may not use, not even with --lenient.
struct Forbidden {
  VariableId variable = 0;
  const source::Kind* kind = nullptr;
  std::string_view reason;  ///< follows the variable's name
  std::string_view fix;
};

/// A name without letters, which an editor puts where the user is typing.
struct Gap {
  Context context{};
  std::vector<VariableId> usable;  ///< the innermost first
};

/// Resolves the names in values, conditions and ranges, and checks them against their context.
class ExpressionChecker {
 public:
  ExpressionChecker(Scopes& scopes, Resolution& resolution, source::Reporter& reporter, bool lenient)
      : scopes_(scopes), resolution_(resolution), reporter_(reporter), lenient_(lenient) {}

  void check(const syntax::Expression& expression, Context context);
  void check(const syntax::Condition& condition, Context context);
  void check(const syntax::Range& range, Context context);
  void check(const syntax::Interval& interval, Context context);
  void check(const syntax::Quantity& quantity, Context context) { check(quantity.amount, context); }

  /// These two are computed while planning, and may hold decimals.
  void check_duration(const syntax::Quantity& duration);
  void check_percentage(const syntax::Expression& percentage);

  template <typename Node>
  void check(const std::vector<Node>& nodes, Context context) {
    for (const Node& node : nodes) {
      check(node, context);
    }
  }

  template <typename Node>
  void check(const syntax::Box<Node>& node, Context context) {
    if (node) {
      check(*node, context);
    }
  }

  template <typename Node>
  void check(const std::optional<Node>& node, Context context) {
    if (node) {
      check(*node, context);
    }
  }

  /// Holds until the next call.
  void forbid(std::vector<Forbidden> variables) { forbidden_ = std::move(variables); }

  /// Notes what could be written in place of `name`, if it is the gap that is watched.
  void watch_gap(std::optional<std::uint32_t> offset) { gap_offset_ = offset; }
  void note_if_gap(const syntax::Name& name, Context context, bool is_group);
  [[nodiscard]] const std::optional<Gap>& gap() const { return gap_; }

 private:
  /// What the innermost construct that has a say makes of numbers.
  enum class Numbers : std::uint8_t { kByContext, kWhole, kReal, kDuration };

  template <typename Node>
  void check_as(Numbers numbers, const Node& node, Context context) {
    const Numbers outer = std::exchange(numbers_, numbers);
    check(node, context);
    numbers_ = outer;
  }

  void check_decimal(source::Span span, Context context);
  void resolve(const syntax::Name& name, Context context);
  Meaning resolve_counter(const syntax::Name& name, Counter counter, Context context);
  bool report_if_forbidden(const syntax::Name& name, std::optional<VariableId> found);
  void report_unknown(const syntax::Name& name);
  void check_my_task(source::Span span, Context context);
  void check_comprehension(const syntax::Comprehension& comprehension, Context context);
  void check_membership(const syntax::Membership& membership, Context context);

  Scopes& scopes_;
  Resolution& resolution_;
  source::Reporter& reporter_;
  bool lenient_;
  bool has_seen_my_task_ = false;
  Numbers numbers_ = Numbers::kByContext;
  bool duration_has_decimal_ = false;
  std::vector<Forbidden> forbidden_;
  std::optional<std::uint32_t> gap_offset_;
  std::optional<Gap> gap_;
};

}  // namespace parlance::analysis
