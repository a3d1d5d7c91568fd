#include "compiler/analysis/analyze.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/analysis/actions.h"
#include "compiler/analysis/declarations.h"
#include "compiler/analysis/indentation.h"
#include "compiler/analysis/inert.h"
#include "compiler/analysis/patterns.h"
#include "compiler/analysis/survey.h"
#include "compiler/syntax/recognizer.h"
#include "runtime/values/overloaded.h"

namespace parlance::analysis {
namespace {

/// Walks the control statements, and hands the rest to the other checkers.
class Analyzer {
 public:
  Analyzer(const syntax::Program& program, bool lenient, source::Reporter& reporter)
      : program_(program),
        reporter_(reporter),
        scopes_(resolution_, reporter),
        expressions_(scopes_, resolution_, reporter, lenient),
        names_(reporter),
        actions_(scopes_, expressions_, names_, resolution_, reporter),
        patterns_(program, resolution_, reporter) {}

  Resolution run() && {
    resolution_.inert = find_inert_statements(program_);
    check_program();
    resolution_.implied_parameters = name_implied_parameters(program_, scopes_, reporter_);
    // After an error, the use may be in a sentence that was skipped, or be the name that was misspelt.
    if (!reporter_.has_errors()) {
      names_.report_unknown();
    }
    if (!reporter_.has_errors()) {
      scopes_.warn_of_unused();
      patterns_.warn_of_unused();
    }
    return std::move(resolution_);
  }

  Survey survey(std::optional<std::uint32_t> gap_offset) && {
    expressions_.watch_gap(gap_offset);
    check_program();
    Survey result{.variables = scopes_.variables(), .gap = expressions_.gap()};
    for (const auto& [name, meaning] : resolution_.uses) {
      if (const auto* variable = std::get_if<VariableId>(&meaning)) {
        result.uses.push_back({name->span, *variable});
      }
    }
    return result;
  }

 private:
  void check_program() {
    check_declarations(program_, scopes_, expressions_, reporter_);
    for (const syntax::Declaration& declaration : program_.declarations) {
      if (const auto* pattern = std::get_if<syntax::Pattern>(&declaration.node)) {
        define(*pattern);
      }
    }
    written_out_ = reporter_.file().text().size();
    for (const syntax::Sentence& sentence : program_.sentences) {
      check(sentence.steps);
    }
  }

  void define(const syntax::Pattern& pattern) {
    const Scopes::Frame frame(scopes_);
    patterns_.begin(pattern);
    for (const syntax::Name& parameter : pattern.parameters) {
      scopes_.bind(parameter, Role::kPatternParameter);
    }
    written_out_ = pattern.body->span.end - pattern.body->span.begin;
    deepest_ = 0;
    check_body(*pattern.body);
    patterns_.end({written_out_, deepest_, {headings_.begin(), headings_.end()}});
    headings_.clear();
  }

  void check(const std::vector<syntax::Statement>& steps) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (i > 0 && !resolution_.inert.contains(&steps[i])) {
        check_indentation(steps[i - 1], steps[i], reporter_);
      }
      std::holds_alternative<syntax::Block>(steps[i].node) ? check_body(steps[i]) : check(steps[i]);
    }
  }

  /// Counts levels as the parser does.
  void check_body(const syntax::Statement& body) {
    deepest_ = std::max(deepest_, ++level_);
    check(body);
    --level_;
  }

  void check(const syntax::Statement& statement) {
    if (!resolution_.inert.contains(&statement)) {
      const Scopes::Frame frame(scopes_);
      std::visit([this](const auto& node) { this->check(node); }, statement.node);
    }
  }

  void check(const syntax::Box<syntax::Simple>& simple) {
    actions_.check(*simple);
    if (const auto* log = std::get_if<syntax::Log>(&simple->action)) {
      for (const syntax::Column& column : log->columns) {
        if (!column.heading.is_lookup) {
          headings_.push_back(column.heading.string.value);
        }
      }
    }
  }

  void check(const syntax::Block& block) { check(block.steps); }
  void check(const syntax::Assert& assertion) { expressions_.check(assertion.condition, Context::kPlanning); }

  // What goes past a limit is not counted, so that the patterns which perform this one draw no further errors.
  void check(const syntax::Perform& perform) {
    expressions_.check(perform.arguments, Context::kArgument);
    const Patterns::Extent* extent = patterns_.resolve(perform);
    if (extent == nullptr || is_past_limit_) {
      has_unknown_body_ = true;
      return;
    }
    const source::Span span = perform.pattern.span;
    if (written_out_ + extent->bytes > source::kMaxSourceBytes) {
      reporter_
          .report(source::kSourceTooLarge, span,
                  fmt::format("with its patterns written out, the program is larger than the limit of {} MiB",
                              source::kMaxSourceBytes >> 20))
          .fix("perform a pattern in a loop rather than several times");
    } else if (level_ + extent->levels > syntax::kMaxNesting) {
      reporter_
          .report(source::kTooDeep, span,
                  fmt::format("written out, this pattern is nested more than {} levels deep", syntax::kMaxNesting))
          .fix("put statements one after another with 'then'");
    } else {
      written_out_ += extent->bytes;
      deepest_ = std::max(deepest_, level_ + extent->levels);
      headings_.insert(headings_.end(), extent->headings.begin(), extent->headings.end());
      return;
    }
    is_past_limit_ = has_unknown_body_ = true;
  }

  void check(const syntax::ForEach& loop) {
    expressions_.check(loop.ranges, Context::kPlanning);
    scopes_.bind(loop.variable, Role::kLoop, {loop.variable.span.begin, loop.ranges.back().span.end});
    check_body(*loop.body);
  }

  void check(const syntax::Loop& loop) {
    for (const syntax::Quantity* length : {&loop.length, loop.warmup ? &*loop.warmup : nullptr}) {
      if (length != nullptr && syntax::is_time_unit(length->unit.type)) {
        expressions_.check_duration(*length);
      } else if (length != nullptr) {
        expressions_.check(*length, Context::kPlanning);
      }
    }
    const std::size_t earlier_headings = headings_.size();
    check_body(*loop.body);
    if (loop.until) {
      expressions_.check_percentage(loop.until->percent);
      if (!has_unknown_body_) {
        check_heading(*loop.until, std::span(headings_).subspan(earlier_headings), reporter_);
      }
    } else if (loop.at_most) {
      reporter_.report(source::kMisplacedClause, *loop.at_most, "'at most' needs a reason to stop sooner")
          .fix("leave it out, or write 'for at most 1000 repetitions or until \"Heading\" is known to 2 percent'");
    }
  }

  void check(const syntax::If& branch) {
    expressions_.check(branch.condition, Context::kIfCondition);
    check_body(*branch.then);
    if (branch.otherwise) {
      check_body(*branch.otherwise);
    }
  }

  void check(const syntax::Let& let) {
    for (const syntax::Binding& binding : let.bindings) {
      std::visit(Overloaded{
                     [&](const syntax::Expression& value) { expressions_.check(value, Context::kBinding); },
                     [&](const syntax::Tasks& members) { actions_.check_group(members); },
                     [&](const syntax::RandomTask& random) {
                       expressions_.check(random.less_than, Context::kBinding);
                       expressions_.check(random.greater_than, Context::kBinding);
                       expressions_.check(random.within, Context::kBinding);
                       expressions_.check(random.excluded, Context::kBinding);
                     },
                 },
                 binding.value);
      scopes_.bind(binding.name, std::holds_alternative<syntax::Tasks>(binding.value) ? Role::kGroup : Role::kLet,
                   binding.span);
    }
    check_body(*let.body);
  }

  const syntax::Program& program_;
  source::Reporter& reporter_;
  Resolution resolution_;
  Scopes scopes_;
  ExpressionChecker expressions_;
  OperationNames names_;
  ActionChecker actions_;
  Patterns patterns_;

  // Of the pattern being defined, or else of the program so far, with what they perform written out.
  std::vector<std::string> headings_;
  std::size_t written_out_ = 0;
  int level_ = 0;
  int deepest_ = 0;
  bool is_past_limit_ = false;
  bool has_unknown_body_ = false;
};

}  // namespace

Resolution analyze(const syntax::Program& program, bool lenient, source::Reporter& reporter) {
  return Analyzer(program, lenient, reporter).run();
}

Survey survey(const syntax::Program& program, const source::SourceFile& file, std::optional<std::uint32_t> gap_offset) {
  source::Reporter unread(file);
  return Analyzer(program, false, unread).survey(gap_offset);
}

}  // namespace parlance::analysis
