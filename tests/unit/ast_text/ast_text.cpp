#include "tests/unit/ast_text/ast_text.h"

namespace parlance::test {
namespace {

using namespace syntax;

class Writer {
 public:
  std::string run(const Program& program) && {
    write(program);
    return std::move(text_);
  }

 private:
  template <typename... Fields>
  void node(std::string_view name, const Fields&... fields) {
    text_.append("(").append(name);
    ((text_ += ' ', write(fields)), ...);
    text_ += ')';
  }

  template <typename Holder>
  void write_if_any(const Holder& holder) {
    if (holder) {
      write(*holder);
    } else {
      text_ += '-';
    }
  }

  template <typename Node>
  void write(const Box<Node>& box) {
    write_if_any(box);
  }
  template <typename Node>
  void write(const std::optional<Node>& optional) {
    write_if_any(optional);
  }
  template <typename... Nodes>
  void write(const std::variant<Nodes...>& choice) {
    std::visit([this](const auto& chosen) { this->write(chosen); }, choice);
  }
  template <typename Node>
  void write(const std::vector<Node>& list) {
    text_ += '[';
    for (const auto& element : list) {
      write(element);
      text_ += ',';
    }
    text_ += ']';
  }

  void write(bool flag) { text_ += flag ? "yes" : "no"; }
  void write(const std::string& text) { text_ += std::to_string(text.size()) + ":" + text; }
  void write(Span /*span*/) { text_ += "given"; }
  void write(Reducing form) { text_ += std::to_string(static_cast<int>(form)); }
  void write(Test test) { text_ += std::to_string(static_cast<int>(test)); }
  void write(TokenType type) {
    text_.append(type == TokenType::kPositive ? "+" : type == TokenType::kNegative ? "-" : spelling_of(type));
  }
  void write(const Token& token) { write(token.type); }

  void write(const Statement& it) {
    text_ += '\n';
    write(it.node);
  }
  void write(const Expect& it) {
    node("Expect", it.measure, it.test, it.tolerance, it.bound, it.across, it.text, it.text ? "" : it.wording);
  }

  void write(const Name& it) { node("Name", it.text); }
  void write(const String& it) { node("String", it.value); }
  void write(const Number& it) { node("Number", it.text); }
  void write(const MyTask& /*it*/) { node("MyTask"); }
  void write(const Parenthesized& it) { node("Parenthesized", it.inner); }
  void write(const Prefixed& it) { node("Prefixed", it.sign, it.operand); }
  void write(const Operation& it) { node("Operation", it.operands, it.operators); }
  void write(const Call& it) { node("Call", it.function, it.arguments); }
  void write(const MeshCall& it) { node("MeshCall", it.function, it.sides, it.wraps, it.arguments); }
  void write(const FileCall& it) { node("FileCall", it.function, it.strings, it.numbers); }
  void write(const Conditional& it) { node("Conditional", it.arms, it.conditions); }
  void write(const Expression& it) { write(it.node); }
  void write(const Interval& it) { node("Interval", it.first, it.last); }
  void write(const Comparison& it) { node("Comparison", it.left, it.relation, it.right); }
  void write(const Parity& it) { node("Parity", it.value, it.odd); }
  void write(const Membership& it) { node("Membership", it.value, it.negated, it.set); }
  void write(const Junction& it) { node("Junction", it.needs_all, it.parts); }
  void write(const ParenthesizedCondition& it) { node("ParenthesizedCondition", it.inner); }
  void write(const Condition& it) { write(it.node); }
  void write(const Sequence& it) { node("Sequence", it.terms, it.bound); }
  void write(const Generator& it) { node("Generator", it.variable, it.ranges); }
  void write(const Comprehension& it) { node("Comprehension", it.value, it.generators, it.filter); }
  void write(const Range& it) { write(it.node); }
  void write(const Tasks::All& it) { node("All", it.variable); }
  void write(const Tasks::AllOther& /*it*/) { node("AllOther"); }
  void write(const Tasks::Group& it) { node("Group", it.name); }
  void write(const Tasks::SuchThat& it) { node("SuchThat", it.variable, it.condition); }
  void write(const Tasks::Listed& it) { node("Listed", it.ranges); }
  void write(const Tasks::One& it) { node("One", it.number); }
  void write(const Tasks& it) { write(it.node); }
  void write(const Quantity& it) { node("Quantity", it.amount, it.unit); }
  void write(const Count& it) { node("Count", it.value); }
  void write(const AlignmentClause& it) { node("AlignmentClause", it.how, it.amount); }
  void write(const HandlingClause& it) { node("HandlingClause", it.without, it.verification); }
  void write(const TagClause& it) { node("TagClause", it.value); }
  void write(const PlaceClause& it) { node("PlaceClause", it.offset, it.buffer); }
  void write(const NameClause& it) { node("NameClause", it.name); }
  void write(const Attributes& it) {
    node("Attributes", it.reuse, it.alignment, it.handling, it.tag, it.place, it.names);
  }
  void write(const Message& it) { node("Message", it.timing, it.count, it.size, it.attributes); }
  void write(const Changes& it) { node("Changes", it.timing, it.has_article, it.attributes); }
  void write(const Send& it) { node("Send", it.message, it.unsuspecting, it.receivers, it.changes); }
  void write(const Receive& it) { node("Receive", it.message, it.senders); }
  void write(const Multicast& it) { node("Multicast", it.message, it.receivers); }
  void write(const Gather& it) { node("Gather", it.message, it.receivers); }
  void write(const Scatter& it) { node("Scatter", it.message, it.receivers); }
  void write(const Exchange& it) { node("Exchange", it.message); }
  void write(const Elements& it) { node("Elements", it.count, it.type); }
  void write(const Operands& it) { node("Operands", it.elements, it.attributes); }
  void write(const Reduce& it) { node("Reduce", it.input, it.receivers, it.result, it.form, it.timing, it.operators); }
  void write(const Synchronize& it) { node("Synchronize", it.verb, it.timing, it.names); }
  void write(const Await& it) { node("Await", it.name); }
  void write(const Phrase& it) { node("Phrase", it.is_lookup, it.string); }
  void write(const Output& it) { node("Output", it.items); }
  void write(const Execute& it) { node("Execute", it.items); }
  void write(const Statistic& it) { node("Statistic", it.word, it.rank); }
  void write(const Measure& it) { node("Measure", it.opening, it.statistics, it.value); }
  void write(const Column& it) { node("Column", it.measure, it.heading, it.across); }
  void write(const Log& it) { node("Log", it.columns); }
  void write(const FixedAction& it) { node("FixedAction", it.verb); }
  void write(const Delay& it) { node("Delay", it.verb, it.duration); }
  void write(const TouchRegion& it) { node("TouchRegion", it.items, it.size, it.times, it.stride, it.random_stride); }
  void write(const TouchBuffers& it) { node("TouchBuffers", it.all, it.number); }
  void write(const Assign& it) { node("Assign", it.processor); }
  void write(const Simple& it) { node("Simple", it.subject, it.action, it.group_key); }
  void write(const Block& it) { node("Block", it.steps); }
  void write(const ForEach& it) { node("ForEach", it.variable, it.ranges, it.body); }
  void write(const Until& it) { node("Until", it.heading, it.percent); }
  void write(const Loop& it) { node("Loop", it.length, it.warmup, it.synchronize, it.body, it.at_most, it.until); }
  void write(const RandomTask& it) { node("RandomTask", it.less_than, it.greater_than, it.within, it.excluded); }
  void write(const Binding& it) { node("Binding", it.name, it.value); }
  void write(const Let& it) { node("Let", it.bindings, it.body); }
  void write(const If& it) { node("If", it.condition, it.then, it.otherwise); }
  void write(const Assert& it) { node("Assert", it.claim, it.condition); }
  void write(const Perform& it) { node("Perform", it.pattern, it.arguments); }
  void write(const Sentence& it) { node("Sentence", it.steps, it.has_period); }
  void write(const RequireVersion& it) { node("RequireVersion", it.version); }
  void write(const Parameter& it) {
    node("Parameter", it.name, it.description, it.long_name, it.short_name, it.default_value);
  }
  void write(const BackendDeclares& it) { node("BackendDeclares", it.code); }
  void write(const Pattern& it) { node("Pattern", it.name, it.parameters, it.body); }
  void write(const Declaration& it) { node("Declaration", it.node, it.has_period); }
  void write(const Program& it) { node("Program", it.declarations, it.sentences); }

  std::string text_;
};

}  // namespace

std::string ast_text(const syntax::Program& program) { return Writer().run(program); }

}  // namespace parlance::test
