#include "compiler/ir/lower.h"

#include <limits>
#include <utility>

#include "compiler/ir/lower_actions.h"
#include "runtime/values/overloaded.h"

namespace parlance::ir {
namespace {

/// Lowers declarations and control statements. A Statement takes kilobytes, so each is built where it will stay and
/// not on the stack, which must have room for a thousand levels of them.
class Lowerer {
 public:
  Lowerer(const analysis::Resolution& resolution, const source::SourceFile& file)
      : resolution_(resolution),
        file_(file),
        expressions_(resolution, program_),
        actions_(expressions_, resolution, enclosure_, program_) {}

  Program run(const syntax::Program& program) && {
    for (const std::string& name : resolution_.variables) {
      program_.variables.push_back({name});
    }
    for (const syntax::Declaration& declaration : program.declarations) {
      lower(declaration);
    }
    for (const analysis::ImpliedParameter& implied : resolution_.implied_parameters) {
      program_.parameters.push_back({site(implied.first_use), implied.variable, implied.description, implied.long_name,
                                     implied.short_name, literal(0)});
    }
    for (const syntax::Sentence& sentence : program.sentences) {
      lower(sentence);
    }
    return std::move(program_);
  }

 private:
  SiteId site(source::Span span) {
    const source::Location first = file_.locate(span);
    program_.sites.push_back({first.line, first.column, file_.locate({span.end, span.end}).line});
    return static_cast<SiteId>(program_.sites.size() - 1);
  }

  void lower(const syntax::Declaration& declaration) {
    if (const auto* parameter = std::get_if<syntax::Parameter>(&declaration.node)) {
      program_.parameters.push_back({.site = site(declaration.span),
                                     .variable = expressions_.bound_by(parameter->name),
                                     .description = parameter->description.value,
                                     .long_name = parameter->long_name.value.substr(2),
                                     .short_name = parameter->short_name.value[1],
                                     .default_value = expressions_.lower(parameter->default_value)});
    } else if (const auto* declares = std::get_if<syntax::BackendDeclares>(&declaration.node)) {
      program_.declarations.push_back({site(declaration.span), declares->code.value});
    }
  }

  void lower(const syntax::Sentence& sentence) {
    Block body;
    append(sentence.steps, body);
    if (!body.empty()) {
      Sentence& lowered = program_.sentences.emplace_back(actions_.finish_table());
      lowered.site = site(sentence.span);
      lowered.body = std::move(body);
    }
  }

  void append(const std::vector<syntax::Statement>& steps, Block& block) {
    if (block.empty()) {
      block.reserve(steps.size());
    }
    for (const syntax::Statement& step : steps) {
      append(step, block);
    }
  }

  void append(const syntax::Statement& statement, Block& block) {
    if (resolution_.inert.contains(&statement)) {
      return;
    }
    const std::size_t outer_variables = enclosure_.variables.size();
    std::visit(Overloaded{
                   [&](const syntax::Block& braces) { append(braces.steps, block); },
                   [&](const syntax::Perform& perform) { write_out(perform, statement.span, block); },
                   [&](const auto& node) {
                     block.emplace_back().site = site(statement.span);
                     this->lower(node, block.back());
                   },
               },
               statement.node);
    enclosure_.variables.resize(outer_variables);
  }

  /// The arguments become a LET. A pattern is never inside itself, so all its copies can share its variables.
  void write_out(const syntax::Perform& perform, source::Span span, Block& block) {
    const syntax::Pattern& pattern = *resolution_.patterns.at(&perform);
    if (pattern.parameters.empty() || resolution_.inert.contains(pattern.body.get())) {
      append(*pattern.body, block);
      return;
    }
    block.emplace_back().site = site(span);
    Let& let = block.back().node.emplace<Let>();
    for (std::size_t i = 0; i < pattern.parameters.size(); ++i) {
      bind_argument(pattern.parameters[i], perform.arguments[i], let.bindings.emplace_back());
    }
    append(*pattern.body, let.body);
  }

  void bind_argument(const syntax::Name& parameter, const syntax::Expression& argument, Binding& lowered) {
    lowered.site = site(argument.span);
    lowered.variable = enclosure_.variables.emplace_back(expressions_.bound_by(parameter));
    lowered.value = expressions_.lower(argument);
  }

  void lower(const syntax::Box<syntax::Simple>& simple, Statement& statement) { actions_.lower(*simple, statement); }

  void lower(const syntax::Assert& assertion, Statement& statement) {
    statement.node = Assert{assertion.claim.value, expressions_.lower(*assertion.condition)};
  }

  void lower(const syntax::If& branch, Statement& statement) {
    If& lowered = statement.node.emplace<If>();
    lowered.condition = expressions_.lower(*branch.condition);
    append(*branch.then, lowered.then);
    if (branch.otherwise) {
      append(*branch.otherwise, lowered.otherwise);
    }
  }

  void lower(const syntax::ForEach& loop, Statement& statement) {
    ForEach& lowered = statement.node.emplace<ForEach>();
    lowered.variable = enclosure_.variables.emplace_back(expressions_.bound_by(loop.variable));
    lowered.ranges = expressions_.lower(loop.ranges);
    append(*loop.body, lowered.body);
  }

  void lower(const syntax::Loop& loop, Statement& statement) {
    if (loop.until) {
      RepeatUntilKnown& lowered = statement.node.emplace<RepeatUntilKnown>();
      lowered.limit = expressions_.lower(*loop.length.amount);
      if (loop.warmup) {
        lowered.warmups = expressions_.lower(*loop.warmup->amount);
      }
      lowered.synchronize = loop.synchronize;
      lowered.heading = loop.until->heading.value;
      lowered.percent = expressions_.lower(loop.until->percent);
      const std::string* outer = std::exchange(enclosure_.watched_heading, &loop.until->heading.value);
      append(*loop.body, lowered.body);
      enclosure_.watched_heading = outer;
    } else if (loop.length.unit.type == syntax::TokenType::kRepetitions) {
      Repeat& lowered = statement.node.emplace<Repeat>();
      lowered.count = expressions_.lower(*loop.length.amount);
      if (loop.warmup) {
        lowered.warmups = expressions_.lower(*loop.warmup->amount);
      }
      lowered.synchronize = loop.synchronize;
      append(*loop.body, lowered.body);
    } else {
      TimedLoop& lowered = statement.node.emplace<TimedLoop>();
      lowered.duration = expressions_.duration(loop.length);
      if (loop.warmup) {
        lowered.warmup = expressions_.duration(*loop.warmup);
      }
      lowered.synchronize = loop.synchronize;
      append(*loop.body, lowered.body);
    }
  }

  void lower(const syntax::Let& let, Statement& statement) {
    Let& lowered = statement.node.emplace<Let>();
    for (const syntax::Binding& binding : let.bindings) {
      lower(binding, lowered.bindings.emplace_back());
    }
    append(*let.body, lowered.body);
  }

  void lower(const syntax::Binding& binding, Binding& lowered) {
    lowered.site = site(binding.span);
    lowered.variable = expressions_.bound_by(binding.name);
    std::visit(Overloaded{
                   [&](const syntax::Expression& value) { lowered.value = expressions_.lower(value); },
                   [&](const syntax::Tasks& members) { lowered.value = actions_.lower(members); },
                   [&](const syntax::RandomTask& random) { lower(random, lowered.value.emplace<RandomTask>()); },
               },
               binding.value);
    if (!std::holds_alternative<Tasks>(lowered.value)) {
      enclosure_.variables.push_back(lowered.variable);
    }
  }

  void lower(const syntax::RandomTask& random, RandomTask& lowered) {
    program_.uses_randomness = true;
    // Clamping first changes no candidate, and keeps the step by one from overflowing.
    if (random.less_than) {
      lowered.high = binary({Call{Function::kMax, {expressions_.lower(*random.less_than), literal(0)}}},
                            BinaryOperator::kSubtract, literal(1));
    } else if (random.greater_than) {
      constexpr Int kBeyondAnyTask = std::numeric_limits<Int>::max() - 1;
      lowered.low = binary({Call{Function::kMin, {expressions_.lower(*random.greater_than), literal(kBeyondAnyTask)}}},
                           BinaryOperator::kAdd, literal(1));
    } else if (random.within) {
      lowered.low = expressions_.lower(random.within->first);
      lowered.high = expressions_.lower(random.within->last);
    }
    lowered.excluded = expressions_.lower_if_any(random.excluded);
  }

  const analysis::Resolution& resolution_;
  const source::SourceFile& file_;
  Program program_;
  Enclosure enclosure_;
  ExpressionLowerer expressions_;
  ActionLowerer actions_;
};

}  // namespace

Program lower(const syntax::Program& program, const analysis::Resolution& resolution, const source::SourceFile& file) {
  return Lowerer(resolution, file).run(program);
}

}  // namespace parlance::ir
