#include "compiler/format/actions.h"

#include "compiler/format/expressions.h"

namespace parlance::format {
namespace {

using enum syntax::TokenType;

/// A subject of more words than `all other tasks` or `task n-1` is worth a line of its own.
constexpr WordIndex kShortSubject = 4;

/// Finds the values, conditions and task sets in an action.
class Parts {
 public:
  explicit Parts(Outline& outline) : outline_(outline) {}

  template <typename... Nodes>
  void operator()(const Nodes&... nodes) {
    (visit(nodes), ...);
  }

 private:
  template <typename Node>
  void visit(const syntax::Box<Node>& node) {
    if (node) {
      visit(*node);
    }
  }
  template <typename Node>
  void visit(const std::optional<Node>& node) {
    if (node) {
      visit(*node);
    }
  }
  template <typename Node>
  void visit(const std::vector<Node>& nodes) {
    for (const Node& node : nodes) {
      visit(node);
    }
  }
  template <typename... Nodes>
  void visit(const std::variant<Nodes...>& node) {
    std::visit(*this, node);
  }

  void visit(const syntax::Expression& node) { outline_part(node, outline_); }
  void visit(const syntax::Tasks& node) { outline_part(node, outline_); }
  void visit(const syntax::Quantity& node) { visit(node.amount); }
  void visit(const syntax::AlignmentClause& node) { visit(node.amount); }
  void visit(const syntax::TagClause& node) { visit(node.value); }
  void visit(const syntax::PlaceClause& node) { (*this)(node.offset, node.buffer); }
  void visit(const syntax::Attributes& node) { (*this)(node.alignment, node.tag, node.place); }
  void visit(const syntax::Message& node) { (*this)(node.count.value, node.size, node.attributes); }
  void visit(const syntax::Changes& node) { visit(node.attributes); }
  void visit(const syntax::Send& node) { (*this)(node.message, node.receivers, node.changes); }
  void visit(const syntax::Receive& node) { (*this)(node.message, node.senders); }
  void visit(const syntax::Multicast& node) { (*this)(node.message, node.receivers); }
  void visit(const syntax::Gather& node) { (*this)(node.message, node.receivers); }
  void visit(const syntax::Scatter& node) { (*this)(node.message, node.receivers); }
  void visit(const syntax::Exchange& node) { visit(node.message); }
  void visit(const syntax::Elements& node) { visit(node.count.value); }
  void visit(const syntax::Operands& node) { (*this)(node.elements, node.attributes); }
  void visit(const syntax::Reduce& node) { (*this)(node.input, node.receivers, node.result); }
  void visit(const syntax::Output& node) { visit(node.items); }
  void visit(const syntax::Execute& node) { visit(node.items); }
  void visit(const syntax::Statistic& node) { visit(node.rank); }
  void visit(const syntax::Measure& node) { (*this)(node.statistics, node.value); }
  void visit(const syntax::Column& node) { (*this)(node.measure, node.across); }
  void visit(const syntax::Log& node) { visit(node.columns); }
  void visit(const syntax::Expect& node) { (*this)(node.measure, node.tolerance, node.bound, node.across); }
  void visit(const syntax::Delay& node) { visit(node.duration); }
  void visit(const syntax::TouchRegion& node) { (*this)(node.items, node.size, node.times, node.stride); }
  void visit(const syntax::TouchBuffers& node) { visit(node.number); }
  void visit(const syntax::Assign& node) { visit(node.processor); }
  void visit(const syntax::String& /*node*/) {}
  void visit(const syntax::Phrase& /*node*/) {}
  void visit(const syntax::Synchronize& /*node*/) {}
  void visit(const syntax::Await& /*node*/) {}
  void visit(const syntax::FixedAction& /*node*/) {}

  Outline& outline_;
};

/// `to task 1`, `from all tasks`, `who receives it`, `to be below 2`, `as "fast enough"`. No value holds these words.
bool starts_clause(WordIndex word, const Outline& outline) {
  const syntax::TokenType type = outline.type(word);
  const syntax::TokenType next = outline.type(word + 1);
  return type == kTo || type == kWho || (type == kFrom && (next == kTask || next == kAll)) ||
         (type == kAs && next == kString);
}

/// `with verification`, `using tag 3`, `from buffer 0`
bool starts_attribute(WordIndex word, const Outline& outline) {
  const syntax::TokenType type = outline.type(word);
  return type == kWith || type == kWithout || type == kUsing || type == kNamed || type == kFrom || type == kAs ||
         (type == kInto && !syntax::is_size_unit(outline.type(word - 1)));
}

void outline_attributes(Stretch clause, Outline& outline) {
  const GroupIndex attributes = outline.group(clause, Shape::kHanging);
  for (WordIndex word = clause.first + 1; word < clause.end; ++word) {
    if (starts_attribute(word, outline)) {
      outline.allow_break(word, attributes);
    }
  }
}

void outline_clauses(Stretch statement, WordIndex verb, Outline& outline) {
  std::vector<WordIndex> starts{verb};
  for (WordIndex word = verb + 1; word < statement.end; ++word) {
    if (starts_clause(word, outline)) {
      starts.push_back(word);
    }
  }
  const GroupIndex clauses = outline.group(statement, Shape::kHanging);
  starts.push_back(statement.end);
  if (verb - statement.first > kShortSubject) {
    outline.allow_break(verb, outline.group({statement.first, starts[1]}, Shape::kHanging), Break::kIfItHelps);
  }
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    if (i > 0) {
      outline.allow_break(starts[i], clauses);
    }
    outline_attributes({starts[i], starts[i + 1]}, outline);
  }
}

void outline_column(const syntax::Column& column, Outline& outline) {
  const GroupIndex clauses = outline.group(outline.stretch(column.span), Shape::kHanging);
  const WordIndex heading = outline.first_of(column.heading.span) - 1;
  outline.allow_break(heading, clauses);
  if (!column.across.empty()) {
    outline.allow_break(outline.after(column.heading.span), clauses);
  }
  const GroupIndex statistics = outline.group({outline.first_of(column.span), heading}, Shape::kHanging);
  for (const syntax::Statistic& statistic : column.measure.statistics) {
    outline.allow_break(outline.after(statistic.span), statistics, Break::kIfItHelps);
  }
}

void outline_items(const std::vector<syntax::Item>& items, Outline& outline) {
  std::vector<source::Span> spans;
  spans.reserve(items.size());
  for (const syntax::Item& item : items) {
    spans.push_back(std::visit([](const auto& node) { return node.span; }, item));
  }
  outline_series(spans, Shape::kList, Break::kIfNeeded, outline);
}

}  // namespace

void outline_simple(const syntax::Simple& simple, Stretch words, Outline& outline) {
  const WordIndex verb = outline.after(simple.group_key ? simple.group_key->span : simple.subject.span);
  if (const auto* log = std::get_if<syntax::Log>(&simple.action)) {
    const GroupIndex statement = outline.group(words, Shape::kHanging);
    if (verb - words.first > kShortSubject) {
      outline.allow_break(verb, statement, Break::kIfItHelps);
    }
    outline_series(spans_of(log->columns), Shape::kList, Break::kWithGroup, outline);
    for (const syntax::Column& column : log->columns) {
      outline_column(column, outline);
    }
  } else {
    outline_clauses(words, verb, outline);
  }
  if (const auto* output = std::get_if<syntax::Output>(&simple.action)) {
    outline_items(output->items, outline);
  } else if (const auto* execute = std::get_if<syntax::Execute>(&simple.action)) {
    outline_items(execute->items, outline);
  }
  Parts parts(outline);
  parts(simple.subject, simple.group_key, simple.action);

  // An expectation without a name goes by its wording, in verdicts and in logs, so that is as fixed as a string.
  if (const auto* expect = std::get_if<syntax::Expect>(&simple.action); expect != nullptr && !expect->text) {
    outline.keep_spacing({verb + 1, words.end});
  }
}

}  // namespace parlance::format
