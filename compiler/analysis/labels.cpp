#include "compiler/analysis/labels.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/source/spelling.h"

namespace parlance::analysis {
namespace {

/// The one that was likely meant, or else the first. There is at least one.
template <typename Texts>
std::string suggest(const std::string& written, const Texts& texts) {
  const std::vector<std::string_view> candidates(texts.begin(), texts.end());
  const auto similar = source::closest(written, candidates);
  return fmt::format("write {}\"{}\"", similar || candidates.size() == 1 ? "" : "one that is there, such as ",
                     source::abbreviate(similar.value_or(candidates.front())));
}

}  // namespace

void OperationNames::give(const std::vector<syntax::NameClause>& clauses, bool is_asynchronous) {
  for (const syntax::NameClause& clause : clauses) {
    given_.insert(clause.name.value);
  }
  if (clauses.size() > 1) {
    reporter_.report(source::kMisplacedClause, clauses[1].span, "an operation can have only one name")
        .fix("leave out one of the two")
        .label(clauses[0].span, "the first is here");
  } else if (!clauses.empty() && !is_asynchronous) {
    reporter_
        .report(source::kMisplacedClause, clauses[0].span,
                "only an asynchronous operation can be named, since no other is left to await")
        .fix("write 'asynchronously' before the verb, or leave out the name");
  }
}

void OperationNames::report_unknown() const {
  for (const syntax::String* name : awaited_) {
    if (given_.contains(name->value) || reporter_.is_full()) {
      continue;
    }
    const std::string shown = source::abbreviate(name->value);
    reporter_.report(source::kUnknownName, name->span, fmt::format("no operation is named \"{}\"", shown))
        .fix(given_.empty() ? fmt::format("write 'named \"{}\"' after the message of an asynchronous operation, or "
                                          "'await completion' alone to wait for everything",
                                          shown)
                            : suggest(name->value, given_));
  }
}

void check_heading(const syntax::Until& until, std::span<const std::string> headings, source::Reporter& reporter) {
  const std::string& heading = until.heading.value;
  if (reporter.is_full() || std::ranges::find(headings, heading) != headings.end()) {
    return;
  }
  const std::string shown = source::abbreviate(heading);
  reporter
      .report(source::kUnknownHeading, until.heading.span,
              fmt::format("the body of this loop logs no column \"{}\"", shown))
      .fix(headings.empty()
               ? fmt::format("log it inside the loop: 'task 0 logs the median of elapsed_usecs as \"{}\"'", shown)
               : suggest(heading, std::set<std::string_view>(headings.begin(), headings.end())));
}

}  // namespace parlance::analysis
