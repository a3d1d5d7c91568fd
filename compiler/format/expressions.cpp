#include "compiler/format/expressions.h"

#include <algorithm>

#include "runtime/values/overloaded.h"

namespace parlance::format {
namespace {

using enum syntax::TokenType;
using source::Span;
using syntax::Condition;
using syntax::Expression;

template <typename Node>
void outline_each(const std::vector<Node>& nodes, Outline& outline) {
  for (const Node& node : nodes) {
    outline_part(node, outline);
  }
}

/// A list in brackets, of which `items` are the words between them.
void outline_commas(Stretch items, const std::vector<WordIndex>& commas, Outline& outline) {
  if (items.first == items.end) {
    return;
  }
  const GroupIndex list = outline.group(items, commas.empty() ? Shape::kHanging : Shape::kList);
  for (const WordIndex comma : commas) {
    // An ellipsis stays with the terms that it continues.
    if (outline.type(comma + 1) != kEllipsis) {
      outline.allow_break(comma + 1, list);
    }
  }
}

void add_commas_after(const std::vector<Span>& items, std::vector<WordIndex>& commas, const Outline& outline) {
  for (const Span item : items) {
    const WordIndex next = outline.after(item);
    const WordIndex comma = outline.type(next) == kWrap ? next + 1 : next;
    if (outline.type(comma) == kComma) {
      commas.push_back(comma);
    }
  }
}

void outline_bracketed(Stretch brackets, const std::vector<Span>& items, Outline& outline) {
  std::vector<WordIndex> commas;
  add_commas_after(items, commas, outline);
  outline_commas({brackets.first + 1, brackets.end - 1}, commas, outline);
}

void outline_call(Span call, const std::vector<Span>& arguments, Outline& outline) {
  const Stretch words = outline.stretch(call);
  outline.join(words.first + 1);
  outline_bracketed({words.first + 1, words.end}, arguments, outline);
}

void outline_mesh_call(Span span, const syntax::MeshCall& call, Outline& outline) {
  const Stretch words = outline.stretch(span);
  const WordIndex after_sides = outline.after(call.sides.back().span);
  const Stretch shape{words.first + 2, after_sides + (call.wraps.back() ? 2 : 1)};
  const bool has_offsets = call.function.type == kMeshNeighbor;
  const std::vector<Span> arguments = spans_of(call.arguments);

  std::vector<WordIndex> commas(arguments.empty() ? 0 : 1, shape.end);
  add_commas_after(has_offsets ? std::vector{arguments.front()} : arguments, commas, outline);
  outline.join(words.first + 1);
  outline_commas({shape.first, words.end - 1}, commas, outline);
  outline_bracketed(shape, spans_of(call.sides), outline);
  if (has_offsets) {
    outline_bracketed({commas.back() + 1, words.end - 1}, {arguments.begin() + 1, arguments.end()}, outline);
  }
  outline_each(call.sides, outline);
  outline_each(call.arguments, outline);
}

void outline_file_call(Span span, const syntax::FileCall& call, Outline& outline) {
  std::vector<Span> arguments = spans_of(call.strings);
  const std::vector<Span> numbers = spans_of(call.numbers);
  arguments.insert(arguments.end(), numbers.begin(), numbers.end());
  outline_call(span, arguments, outline);
  outline_each(call.numbers, outline);
}

/// `t+1`, `num_tasks-1` and `t+distance` read as one thing, and `elapsed_usecs - quantum` as two.
bool is_small_step(const syntax::Operation& sum) {
  const auto is_leaf = [](const Expression& term) {
    return std::holds_alternative<syntax::Number>(term.node) || std::holds_alternative<syntax::Name>(term.node);
  };
  const auto is_brief = [](const Expression& term) {
    return std::holds_alternative<syntax::Number>(term.node) || term.span.end - term.span.begin == 1;
  };
  return sum.operands.size() == 2 && std::ranges::all_of(sum.operands, is_leaf) &&
         std::ranges::any_of(sum.operands, is_brief);
}

void outline_operation(const syntax::Operation& operation, Span span, Outline& outline) {
  const syntax::TokenType first = operation.operators.front().type;
  const bool is_sum = first == kAdd || first == kSubtract || first == kBitwiseOr || first == kXor;
  const bool is_step = is_small_step(operation);
  const GroupIndex group = outline.group(outline.stretch(span), is_sum ? Shape::kAligned : Shape::kHanging);
  bool is_tight = true;
  for (const syntax::Token& sign : operation.operators) {
    const syntax::TokenType type = sign.type;
    const WordIndex word = outline.first_of(sign.span);
    // Once an operator has blanks, the rest do too: `x mod y*z` would suggest the wrong grouping.
    is_tight = is_tight && (type == kPower || type == kMultiply || type == kDivide ||
                            (is_step && (type == kAdd || type == kSubtract)));
    if (is_tight) {
      outline.join(word);
      outline.join(word + 1);
    }
    outline.keep_on_line(word);
    if (!is_tight || (!is_step && type != kPower)) {
      outline.allow_break(word + 1, group, is_sum ? Break::kIfNeeded : Break::kIfItHelps);
    }
  }
  outline_each(operation.operands, outline);
}

void outline_conditional(const syntax::Conditional& conditional, Span span, Outline& outline) {
  const GroupIndex arms = outline.group(outline.stretch(span), Shape::kAligned);
  for (std::size_t i = 0; i < conditional.conditions.size(); ++i) {
    const WordIndex otherwise = outline.after(conditional.conditions[i].span);
    outline.allow_break(otherwise, arms, Break::kWithGroup);
    const WordIndex first = outline.first_of(conditional.arms[i].span) - (i == 0 ? 0 : 1);
    outline.allow_break(outline.after(conditional.arms[i].span), outline.group({first, otherwise}, Shape::kHanging),
                        Break::kIfItHelps);
  }
  outline_each(conditional.arms, outline);
  outline_each(conditional.conditions, outline);
}

void outline_range(const syntax::Range& range, Outline& outline) {
  const Stretch braces = outline.stretch(range.span);
  if (const auto* sequence = std::get_if<syntax::Sequence>(&range.node)) {
    outline_bracketed(braces, spans_of(sequence->terms), outline);
    outline_each(sequence->terms, outline);
    if (sequence->bound) {
      outline_part(*sequence->bound, outline);
    }
    return;
  }
  const auto& comprehension = std::get<syntax::Comprehension>(range.node);
  const GroupIndex clauses = outline.group({braces.first + 1, braces.end - 1}, Shape::kAligned);
  outline_part(*comprehension.value, outline);
  for (const syntax::Generator& generator : comprehension.generators) {
    outline.allow_break(outline.first_of(generator.span), clauses, Break::kIfItHelps);
    outline_part(generator.ranges, outline);
  }
  if (comprehension.filter) {
    outline.allow_break(outline.first_of(comprehension.filter->span) - 1, clauses);
    outline_part(*comprehension.filter, outline);
  }
}

}  // namespace

void outline_series(const std::vector<Span>& parts, Shape shape, Break kind, Outline& outline) {
  if (parts.size() < 2) {
    return;
  }
  const GroupIndex series = outline.group({outline.first_of(parts.front()), outline.after(parts.back())}, shape);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const WordIndex first = outline.first_of(parts[i]);
    outline.end_line_with(first - 1);
    outline.allow_break(first, series, kind);
  }
}

void outline_arguments(Stretch parentheses, Outline& outline) {
  std::vector<WordIndex> commas;
  int depth = 0;
  for (WordIndex word = parentheses.first; word < parentheses.end; ++word) {
    const syntax::TokenType type = outline.type(word);
    depth += type == kOpenParen || type == kOpenCondition || type == kOpenBrace || type == kOpenBracket ? 1 : 0;
    depth -= type == kCloseParen || type == kCloseBrace || type == kCloseBracket ? 1 : 0;
    if (type == kComma && depth == 1) {
      commas.push_back(word);
    }
  }
  outline.join(parentheses.first);
  outline_commas({parentheses.first + 1, parentheses.end - 1}, commas, outline);
}

void outline_part(const Expression& expression, Outline& outline) {
  const Span span = expression.span;
  std::visit(Overloaded{
                 [&](const syntax::Parenthesized& node) { outline_part(*node.inner, outline); },
                 [&](const syntax::Prefixed& node) { outline_part(*node.operand, outline); },
                 [&](const syntax::Operation& node) { outline_operation(node, span, outline); },
                 [&](const syntax::Call& node) {
                   outline_call(span, spans_of(node.arguments), outline);
                   outline_each(node.arguments, outline);
                 },
                 [&](const syntax::MeshCall& node) { outline_mesh_call(span, node, outline); },
                 [&](const syntax::FileCall& node) { outline_file_call(span, node, outline); },
                 [&](const syntax::Conditional& node) { outline_conditional(node, span, outline); },
                 [](const syntax::Number&) {},
                 [](const syntax::Name&) {},
                 [](const syntax::MyTask&) {},
             },
             expression.node);
}

void outline_part(const Condition& condition, Outline& outline) {
  std::visit(Overloaded{
                 [&](const syntax::Comparison& node) {
                   outline_series({node.left.span, node.right.span}, Shape::kHanging, Break::kIfItHelps, outline);
                   outline_part(node.left, outline);
                   outline_part(node.right, outline);
                 },
                 [&](const syntax::Parity& node) { outline_part(node.value, outline); },
                 [&](const syntax::Membership& node) {
                   outline_part(node.value, outline);
                   if (const auto* ranges = std::get_if<std::vector<syntax::Range>>(&node.set)) {
                     outline_part(*ranges, outline);
                   } else {
                     outline_part(*std::get<syntax::Box<syntax::Interval>>(node.set), outline);
                   }
                 },
                 [&](const syntax::Junction& node) {
                   outline_series(spans_of(node.parts), Shape::kAligned, Break::kIfNeeded, outline);
                   outline_each(node.parts, outline);
                 },
                 [&](const syntax::ParenthesizedCondition& node) { outline_part(*node.inner, outline); },
             },
             condition.node);
}

void outline_part(const syntax::Interval& interval, Outline& outline) {
  outline_bracketed(outline.stretch(interval.span), {interval.first.span}, outline);
  outline_part(interval.first, outline);
  outline_part(interval.last, outline);
}

void outline_part(const std::vector<syntax::Range>& ranges, Outline& outline) {
  outline_series(spans_of(ranges), Shape::kAligned, Break::kIfNeeded, outline);
  for (const syntax::Range& range : ranges) {
    outline_range(range, outline);
  }
}

void outline_part(const syntax::Tasks& tasks, Outline& outline) {
  if (const auto* such_that = std::get_if<syntax::Tasks::SuchThat>(&tasks.node)) {
    outline_part(*such_that->condition, outline);
  } else if (const auto* listed = std::get_if<syntax::Tasks::Listed>(&tasks.node)) {
    outline_part(listed->ranges, outline);
  } else if (const auto* one = std::get_if<syntax::Tasks::One>(&tasks.node)) {
    outline_part(*one->number, outline);
  }
}

}  // namespace parlance::format
