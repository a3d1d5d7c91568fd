#pragma once

// Verdicts in words, for standard error and for the epilogue.

#include <span>
#include <string>
#include <string_view>

#include "runtime/log/entry.h"
#include "runtime/log/verdict.h"

namespace parlance::log {

/// `below`, `at most`, `within`
[[nodiscard]] std::string_view test_name(Test test);

/// `passed`, `failed`, `not reached`
[[nodiscard]] std::string_view result_name(Verdict::Result result);

/// `processor 3 on HOST: the median is 3.1, not below 2.5; the worst value, 7.2, came at step = 2`
[[nodiscard]] std::string finding_text(const Verdict& verdict, const Finding& finding);

/// `3 of 20 checks, on 2 of 4 processors`
[[nodiscard]] std::string failures_text(const Verdict& verdict);

/// A few lines for each verdict that is not a pass, however many processors failed.
[[nodiscard]] std::string complaints(std::span<const Verdict> verdicts, std::string_view source_name);

/// `own` has what the log's processor found, or is empty.
[[nodiscard]] Entries verdict_entries(std::span<const Verdict> verdicts, std::span<const Verdict> own = {});

}  // namespace parlance::log
