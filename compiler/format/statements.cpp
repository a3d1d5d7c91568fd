#include "compiler/format/statements.h"

#include "compiler/format/actions.h"
#include "compiler/format/expressions.h"

namespace parlance::format {
namespace {

using enum syntax::TokenType;
using enum Line::Place;
using syntax::Statement;

bool is_block(const Statement& statement) { return std::holds_alternative<syntax::Block>(statement.node); }

class Outliner {
 public:
  explicit Outliner(Outline& outline) : outline_(outline) {}

  void declaration(const syntax::Declaration& declaration) {
    const Stretch words = outline_.stretch(declaration.span);
    outline_.start_line(words.first, {});
    std::visit([&](const auto& node) { visit(node, words, 0); }, declaration.node);
  }

  void chain(const std::vector<Statement>& steps, int indent, Line::Place first_place) {
    for (const Statement& step : steps) {
      const WordIndex first = outline_.first_of(step.span);
      const bool is_first = &step == &steps.front();
      if (!is_first) {
        outline_.end_line_with(first - 1);
      }
      outline_.start_line(first, {indent, is_first ? first_place : kBetweenSteps});
      statement(step, indent);
    }
  }

 private:
  void statement(const Statement& statement, int indent) {
    std::visit([&](const auto& node) { visit(node, outline_.stretch(statement.span), indent); }, statement.node);
  }

  void body(const Statement& body, int indent) {
    const WordIndex first = outline_.first_of(body.span);
    if (is_block(body)) {
      outline_.end_line_with(first);
      statement(body, indent);
    } else {
      outline_.start_line(first, {indent + kIndentStep, kFirstInBody});
      statement(body, indent + kIndentStep);
    }
  }

  GroupIndex heading(WordIndex first, const Statement& body) {
    return outline_.group({first, outline_.first_of(body.span)}, Shape::kHeading);
  }

  /// For THEN, WHILE and AS.
  void end_heading_before(const Statement& body) { outline_.end_line_with(outline_.first_of(body.span) - 1); }

  template <typename Node>
  void part_if_any(const syntax::Box<Node>& node) {
    if (node) {
      outline_part(*node, outline_);
    }
  }

  void visit(const syntax::RequireVersion& /*node*/, Stretch words, int /*indent*/) {
    outline_.group(words, Shape::kHanging);
  }

  void visit(const syntax::BackendDeclares& /*node*/, Stretch words, int /*indent*/) {
    outline_.group(words, Shape::kHanging);
  }

  void visit(const syntax::Parameter& parameter, Stretch words, int /*indent*/) {
    const WordIndex source = outline_.after(parameter.description.span);
    outline_.allow_break(source, outline_.group(words, Shape::kHanging));
    outline_.allow_break(outline_.after(parameter.short_name.span),
                         outline_.group({source, words.end}, Shape::kHanging));
    outline_part(parameter.default_value, outline_);
  }

  void visit(const syntax::Pattern& pattern, Stretch words, int indent) {
    heading(words.first, *pattern.body);
    outline_arguments({outline_.after(pattern.name.span), outline_.first_of(pattern.body->span) - 1}, outline_);
    end_heading_before(*pattern.body);
    body(*pattern.body, indent);
  }

  void visit(const syntax::Box<syntax::Simple>& simple, Stretch words, int /*indent*/) {
    outline_simple(*simple, words, outline_);
  }

  void visit(const syntax::Block& block, Stretch words, int indent) {
    chain(block.steps, indent + kIndentStep, kFirstInBody);
    outline_.start_line(words.end - 1, {indent, kEndOfBlock, block.steps.empty()});
  }

  void visit(const syntax::ForEach& loop, Stretch words, int indent) {
    heading(words.first, *loop.body);
    outline_part(loop.ranges, outline_);
    body(*loop.body, indent);
  }

  void visit(const syntax::Loop& loop, Stretch words, int indent) {
    const GroupIndex clauses = heading(words.first, *loop.body);
    const WordIndex end = outline_.first_of(loop.body->span);
    for (WordIndex word = words.first; word < end; ++word) {
      if (const syntax::TokenType type = outline_.type(word); type == kPlus || type == kAnd || type == kOr) {
        outline_.allow_break(word, clauses);
      }
    }
    outline_part(*loop.length.amount, outline_);
    if (loop.warmup) {
      outline_part(*loop.warmup->amount, outline_);
    }
    if (loop.until) {
      outline_part(loop.until->percent, outline_);
    }
    body(*loop.body, indent);
  }

  void visit(const syntax::Let& let, Stretch words, int indent) {
    heading(words.first, *let.body);
    outline_series(spans_of(let.bindings), Shape::kAligned, Break::kWithGroup, outline_);
    for (const syntax::Binding& binding : let.bindings) {
      outline_.group(outline_.stretch(binding.span), Shape::kHanging);
      std::visit([&](const auto& value) { bound_value(value); }, binding.value);
    }
    end_heading_before(*let.body);
    body(*let.body, indent);
  }

  void bound_value(const syntax::Expression& value) { outline_part(value, outline_); }
  void bound_value(const syntax::Tasks& tasks) { outline_part(tasks, outline_); }
  void bound_value(const syntax::RandomTask& task) {
    part_if_any(task.less_than);
    part_if_any(task.greater_than);
    part_if_any(task.within);
    part_if_any(task.excluded);
  }

  void visit(const syntax::If& branch, Stretch words, int indent) {
    heading(words.first, *branch.then);
    outline_part(*branch.condition, outline_);
    end_heading_before(*branch.then);
    body(*branch.then, indent);
    if (!branch.otherwise) {
      return;
    }
    const WordIndex otherwise = outline_.after(branch.then->span);
    outline_.keep_on_line(otherwise);
    outline_.start_line(otherwise, {indent, kWithinStatement, is_block(*branch.then)});
    if (std::holds_alternative<syntax::If>(branch.otherwise->node)) {
      outline_.keep_on_line(otherwise + 1);
      outline_.start_line(otherwise + 1, {indent, kWithinStatement, true});
      statement(*branch.otherwise, indent);
    } else {
      body(*branch.otherwise, indent);
    }
  }

  void visit(const syntax::Assert& assertion, Stretch words, int /*indent*/) {
    outline_.allow_break(outline_.after(assertion.claim.span), outline_.group(words, Shape::kHanging));
    outline_part(*assertion.condition, outline_);
  }

  void visit(const syntax::Perform& perform, Stretch words, int /*indent*/) {
    outline_.group(words, Shape::kHanging);
    outline_arguments({outline_.after(perform.pattern.span), words.end}, outline_);
    for (const syntax::Expression& argument : perform.arguments) {
      outline_part(argument, outline_);
    }
  }

  Outline& outline_;
};

}  // namespace

void outline_program(const syntax::Program& program, Outline& outline) {
  Outliner outliner(outline);
  for (const syntax::Declaration& declaration : program.declarations) {
    outliner.declaration(declaration);
  }
  for (const syntax::Sentence& sentence : program.sentences) {
    outliner.chain(sentence.steps, 0, kBetweenSteps);
  }
  outline.start_line(static_cast<WordIndex>(outline.words().size() - 1), {.place = kEndOfFile});
}

}  // namespace parlance::format
