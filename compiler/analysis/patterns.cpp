#include "compiler/analysis/patterns.h"

#include <fmt/format.h>

#include "compiler/source/spelling.h"

namespace parlance::analysis {

Patterns::Patterns(const syntax::Program& program, Resolution& resolution, source::Reporter& reporter)
    : resolution_(resolution), reporter_(reporter) {
  for (const syntax::Declaration& declaration : program.declarations) {
    const auto* pattern = std::get_if<syntax::Pattern>(&declaration.node);
    if (pattern == nullptr) {
      continue;
    }
    if (const auto [first, is_new] = entries_.try_emplace(pattern->name.text, Entry{pattern}); !is_new) {
      reporter_
          .report(source::kDuplicatePattern, pattern->name.span,
                  fmt::format("the pattern {} is defined twice", reporter_.quote(pattern->name.span)))
          .fix("choose another name")
          .label(first->second.pattern->name.span, "it is first defined here");
    }
  }
}

void Patterns::begin(const syntax::Pattern& pattern) {
  current_ = &pattern;
  std::set<std::string_view> seen;
  for (const syntax::Name& parameter : pattern.parameters) {
    if (!seen.insert(parameter.text).second) {
      reporter_
          .report(source::kDuplicateParameter, parameter.span,
                  fmt::format("the parameter {} is declared twice", reporter_.quote(parameter.span)))
          .fix("choose another name");
    }
  }
}

void Patterns::end(Extent extent) {
  if (Entry& entry = entries_.at(current_->name.text); entry.pattern == current_) {
    entry.extent = std::move(extent);
  }
  current_ = nullptr;
}

const Patterns::Extent* Patterns::resolve(const syntax::Perform& perform) {
  const syntax::Name& name = perform.pattern;
  const auto found = entries_.find(name.text);
  if (found == entries_.end()) {
    report_unknown(name);
    return nullptr;
  }
  Entry& entry = found->second;
  entry.is_used = true;
  if (!entry.extent) {
    report_too_early(name, entry);
    return nullptr;
  }
  const std::vector<syntax::Name>& parameters = entry.pattern->parameters;
  if (parameters.size() != perform.arguments.size()) {
    std::string list;
    for (const syntax::Name& parameter : parameters) {
      list += (list.empty() ? "" : ", ") + parameter.text;
    }
    reporter_
        .report(source::kArgumentCount, name.span,
                fmt::format("{} takes {} argument{}, not {}", reporter_.quote(name.span), parameters.size(),
                            parameters.size() == 1 ? "" : "s", perform.arguments.size()))
        .fix(fmt::format("write 'perform {}({})'", source::abbreviate(name.text), source::abbreviate(list)))
        .label(entry.pattern->name.span, "it is defined here");
  }
  resolution_.patterns.emplace(&perform, entry.pattern);
  return &*entry.extent;
}

void Patterns::report_unknown(const syntax::Name& name) {
  auto details = reporter_.report(source::kUnknownPattern, name.span,
                                  fmt::format("there is no pattern {}", reporter_.quote(name.span)));
  if (reporter_.is_full()) {
    return;
  }
  std::vector<std::string_view> names;
  names.reserve(entries_.size());
  for (const auto& entry : entries_) {
    names.emplace_back(entry.first);
  }
  const auto similar = source::closest(name.text, names);
  details.fix(similar ? fmt::format("write '{}'", *similar)
                      : fmt::format("define it before the first statement: 'Define pattern {}(...) as {{ ... }}'",
                                    source::abbreviate(name.text)));
}

void Patterns::report_too_early(const syntax::Name& name, const Entry& entry) {
  if (entry.pattern == current_) {
    reporter_
        .report(
            source::kRecursivePattern, name.span,
            fmt::format("the pattern {} performs itself, but patterns cannot be recursive", reporter_.quote(name.span)))
        .fix("write the repetition as a loop, such as 'for each level in {1, ..., depth}'");
    return;
  }
  reporter_
      .report(source::kRecursivePattern, name.span,
              fmt::format("{} is defined later, and a pattern sees only earlier ones, so that none is recursive",
                          reporter_.quote(name.span)))
      .fix("move its definition up; if each performs the other, write a loop instead")
      .label(entry.pattern->name.span, "it is defined here");
}

void Patterns::warn_of_unused() const {
  for (const auto& [text, entry] : entries_) {
    if (const source::Span span = entry.pattern->name.span; !entry.is_used) {
      reporter_
          .report(source::kUnusedName, span, fmt::format("the pattern {} is never performed", reporter_.quote(span)))
          .fix("perform it or remove it");
    }
  }
}

}  // namespace parlance::analysis
