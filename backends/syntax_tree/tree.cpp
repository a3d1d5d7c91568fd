#include "backends/syntax_tree/tree.h"

#include <array>

#include "compiler/syntax/ast.h"

namespace parlance::syntax_tree {
namespace {

using namespace syntax;

/// Each `describe` fills in a node. A part with a span of its own is a child; an alternative describes its owner.
class Describer {
 public:
  explicit Describer(const source::SourceFile& file) : file_(file) {}

  template <typename... Parts>
  void fill(Node& node, const char* type, const Parts&... parts) {
    node.type = type;
    (add(node, parts), ...);
  }

 private:
  static const char* when(bool condition, const char* word) { return condition ? word : ""; }

  static void add(Node& node, std::string_view word) {
    node.attribute.append(node.attribute.empty() || word.empty() ? "" : " ").append(word);
  }
  static void add(Node& node, const char* word) { add(node, std::string_view(word)); }
  void add(Node& node, const Token& token) { add(node, file_.text(token.span)); }
  void add(Node& node, const Count& count) {
    add_child(node, count.span, "count", when(!count.value, "1"), count.value);
  }
  void add(Node& node, const Elements& elements) { add_all(node, elements.type, elements.count); }

  void add(Node& node, const Attributes& attributes) {
    add_all(node, attributes.reuse, attributes.alignment, attributes.handling, attributes.tag, attributes.place,
            attributes.names);
  }

  void add(Node& node, const Measure& measure) { add_all(node, measure.opening, measure.statistics, measure.value); }

  template <typename Part>
    requires requires(Part part) { part.span; }
  void add(Node& node, const Part& part) {
    describe(node.children.emplace_back(Node{.span = part.span}), part);
  }

  template <typename Part>
  void add(Node& node, const Box<Part>& part) {
    part ? add(node, *part) : void();
  }

  template <typename Part>
  void add(Node& node, const std::optional<Part>& part) {
    part ? add(node, *part) : void();
  }

  template <typename Part>
  void add(Node& node, const std::vector<Part>& parts) {
    for (const Part& part : parts) {
      add(node, part);
    }
  }

  template <typename... Parts>
  void add(Node& node, const std::variant<Parts...>& part) {
    std::visit([&](const auto& each) { this->add(node, each); }, part);
  }

  template <typename... Parts>
  void add_all(Node& node, const Parts&... parts) {
    (add(node, parts), ...);
  }

  template <typename... Parts>
  void add_child(Node& node, Span span, const char* type, const Parts&... parts) {
    fill(node.children.emplace_back(Node{.span = span}), type, parts...);
  }

  /// For a part whose role its place would not show.
  template <typename Holder>
  void add_as(Node& node, const char* role, const Holder& part) {
    part ? add_child(node, part->span, role, *part) : void();
  }

  template <typename Owner>
    requires requires(Owner owner) { owner.node; }
  void describe(Node& node, const Owner& owner) {
    std::visit([&](const auto& each) { this->describe(node, each); }, owner.node);
  }

  void describe(Node& n, const Name& x) { fill(n, "name", std::string_view(x.text)); }
  void describe(Node& n, const String& x) { fill(n, "string", file_.text(x.span)); }
  void describe(Node& n, const Number& x) { fill(n, "number", std::string_view(x.text)); }
  void describe(Node& n, const MyTask& /*x*/) { fill(n, "my_task"); }
  void describe(Node& n, const Parenthesized& x) { fill(n, "parentheses", x.inner); }
  void describe(Node& n, const Prefixed& x) { fill(n, "prefix", x.sign, x.operand); }
  void describe(Node& n, const Operation& x) { fill(n, "operation", x.operators, x.operands); }
  void describe(Node& n, const Call& x) { fill(n, "call", x.function, x.arguments); }
  void describe(Node& n, const FileCall& x) { fill(n, "call", x.function, x.strings, x.numbers); }

  void describe(Node& n, const MeshCall& x) {
    fill(n, "call", x.function);
    for (std::size_t i = 0; i < x.sides.size(); ++i) {
      add_child(n, x.sides[i].span, "side", when(x.wraps[i], "wraps"), x.sides[i]);
    }
    add(n, x.arguments);
  }

  void describe(Node& n, const Conditional& x) {
    fill(n, "conditional");
    for (std::size_t i = 0; i < x.conditions.size(); ++i) {
      add_all(n, x.arms[i], x.conditions[i]);
    }
    add(n, x.arms.back());
  }

  void describe(Node& n, const Interval& x) { fill(n, "interval", x.first, x.last); }
  void describe(Node& n, const Comparison& x) { fill(n, "comparison", x.relation, x.left, x.right); }
  void describe(Node& n, const Parity& x) { fill(n, "parity", x.odd ? "odd" : "even", x.value); }
  void describe(Node& n, const Membership& x) { fill(n, "membership", x.negated ? "not in" : "in", x.value, x.set); }
  void describe(Node& n, const Junction& x) { fill(n, "junction", x.needs_all ? "/\\" : "\\/", x.parts); }
  void describe(Node& n, const ParenthesizedCondition& x) { fill(n, "parentheses", x.inner); }
  void describe(Node& n, const Sequence& x) { fill(n, "range", when(x.bound != nullptr, "..."), x.terms, x.bound); }
  void describe(Node& n, const Generator& x) { fill(n, "generator", x.variable, x.ranges); }
  void describe(Node& n, const Comprehension& x) { fill(n, "comprehension", x.value, x.generators, x.filter); }

  void describe(Node& n, const Tasks::All& x) { fill(n, "all_tasks", x.variable); }
  void describe(Node& n, const Tasks::AllOther& /*x*/) { fill(n, "all_other_tasks"); }
  void describe(Node& n, const Tasks::Group& x) { fill(n, "task_group", x.name); }
  void describe(Node& n, const Tasks::SuchThat& x) { fill(n, "tasks_such_that", x.variable, x.condition); }
  void describe(Node& n, const Tasks::Listed& x) { fill(n, "listed_tasks", x.ranges); }
  void describe(Node& n, const Tasks::One& x) { fill(n, "task", x.number); }

  void describe(Node& n, const Quantity& x) { fill(n, "quantity", x.unit, x.amount); }
  void describe(Node& n, const AlignmentClause& x) { fill(n, "alignment", x.how, x.amount); }
  void describe(Node& n, const HandlingClause& x) {
    fill(n, "handling", when(x.without, "without"), x.verification ? "verification" : "data touching");
  }
  void describe(Node& n, const TagClause& x) { fill(n, "tag", x.value); }
  void describe(Node& n, const PlaceClause& x) { fill(n, "buffer", when(!x.buffer, "default"), x.offset, x.buffer); }
  void describe(Node& n, const NameClause& x) { fill(n, "named", x.name); }
  void describe(Node& n, const Message& x) { fill(n, "message", x.timing, x.count, x.size, x.attributes); }
  void describe(Node& n, const Changes& x) { fill(n, "who_receives", x.timing, x.attributes); }
  void describe(Node& n, const Operands& x) { fill(n, "operands", x.elements, x.attributes); }
  void describe(Node& n, const Phrase& x) { fill(n, x.is_lookup ? "value_of" : "string", file_.text(x.string.span)); }
  void describe(Node& n, const Statistic& x) { fill(n, "statistic", file_.text(x.span), x.rank); }
  void describe(Node& n, const Column& x) {
    fill(n, "column", x.measure, x.heading);
    for (const Statistic& statistic : x.across) {
      add_child(n, statistic.span, "across_tasks", statistic);
    }
  }

  void describe(Node& n, const Expect& x) {
    constexpr std::array kTests{"below", "above", "at most", "at least", "within"};
    fill(n, "expect", kTests.at(static_cast<std::size_t>(x.test)), x.measure);
    add_as(n, "tolerance", x.tolerance);
    add_as(n, x.across ? "percentage" : "bound", x.bound);
    add_as(n, "across_tasks", x.across);
    add(n, x.text);
  }

  void describe(Node& n, const Send& x) { fill(n, "send", x.unsuspecting, x.message, x.receivers, x.changes); }
  void describe(Node& n, const Receive& x) { fill(n, "receive", x.message, x.senders); }
  void describe(Node& n, const Multicast& x) { fill(n, "multicast", x.message, x.receivers); }
  void describe(Node& n, const Gather& x) { fill(n, "gather", x.message, x.receivers); }
  void describe(Node& n, const Scatter& x) { fill(n, "scatter", x.message, x.receivers); }
  void describe(Node& n, const Exchange& x) { fill(n, "exchange", x.message); }
  void describe(Node& n, const Reduce& x) {
    constexpr std::array kForms{"reduce", "scan", "exclusive_scan", "reduce_and_scatter"};
    fill(n, kForms.at(static_cast<std::size_t>(x.form)), x.timing, x.operators, x.input, x.receivers, x.result);
  }
  void describe(Node& n, const Synchronize& x) { fill(n, "action", x.timing, x.verb, x.names); }
  void describe(Node& n, const Await& x) { fill(n, "action", file_.text(x.words), x.name); }
  void describe(Node& n, const Output& x) { fill(n, "output", x.items); }
  void describe(Node& n, const Execute& x) { fill(n, "backend_execute", x.items); }
  void describe(Node& n, const Log& x) { fill(n, "log", x.columns); }
  void describe(Node& n, const FixedAction& x) { fill(n, "action", file_.text({x.verb.span.begin, n.span.end})); }
  void describe(Node& n, const Delay& x) { fill(n, "delay", x.verb, x.duration); }
  void describe(Node& n, const Assign& x) { fill(n, "assign", when(!x.processor, "random"), x.processor); }

  void describe(Node& n, const TouchBuffers& x) {
    fill(n, "touch_buffers", x.all ? "all" : when(!x.number, "current"), x.number);
  }

  void describe(Node& n, const TouchRegion& x) {
    fill(n, "touch_region", when(x.random_stride, "random stride"));
    add_as(n, "items", x.items);
    add(n, x.size);
    add_as(n, "times", x.times);
    add_as(n, "stride", x.stride);
  }

  void describe(Node& n, const Box<Simple>& x) {
    add(n, x->subject);
    add_as(n, "grouped_by", x->group_key);
    std::visit([&](const auto& action) { describe(n, action); }, x->action);
  }

  void describe(Node& n, const Loop& x) {
    fill(n, "loop", when(x.synchronize, "with a synchronization"), x.length);
    add_as(n, "warmup", x.warmup);
    add_all(n, x.until, x.body);
  }

  void describe(Node& n, const RandomTask& x) {
    fill(n, "random_task", x.within);
    add_as(n, "less_than", x.less_than);
    add_as(n, "greater_than", x.greater_than);
    add_as(n, "other_than", x.excluded);
  }

  void describe(Node& n, const Block& x) { fill(n, "block", x.steps); }
  void describe(Node& n, const ForEach& x) { fill(n, "for_each", x.variable, x.ranges, x.body); }
  void describe(Node& n, const Binding& x) { fill(n, "binding", x.name, x.value); }
  void describe(Node& n, const Let& x) { fill(n, "let", x.bindings, x.body); }
  void describe(Node& n, const If& x) { fill(n, "if", x.condition, x.then, x.otherwise); }
  void describe(Node& n, const Assert& x) { fill(n, "assert", x.claim, x.condition); }
  void describe(Node& n, const Until& x) { fill(n, "until_known", x.heading, x.percent); }
  void describe(Node& n, const Perform& x) { fill(n, "perform", x.pattern, x.arguments); }
  void describe(Node& n, const Pattern& x) { fill(n, "pattern", x.name, x.parameters, x.body); }
  void describe(Node& n, const Sentence& x) { fill(n, "sentence", x.steps); }
  void describe(Node& n, const RequireVersion& x) { fill(n, "require_version", x.version); }
  void describe(Node& n, const BackendDeclares& x) { fill(n, "backend_declares", x.code); }

  void describe(Node& n, const Parameter& x) {
    fill(n, "parameter", x.name, x.description, x.long_name, x.short_name, x.default_value);
  }

  const source::SourceFile& file_;
};

}  // namespace

Node tree_of(const ir::Compilation& compilation) {
  Node root;
  Describer(compilation.file).fill(root, "program", compilation.ast->declarations, compilation.ast->sentences);
  if (!root.children.empty()) {
    root.span = {root.children.front().span.begin, root.children.back().span.end};
  }
  return root;
}

}  // namespace parlance::syntax_tree
