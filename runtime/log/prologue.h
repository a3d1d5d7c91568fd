#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/entry.h"
#include "runtime/log/run_description.h"
#include "runtime/log/settings.h"
#include "runtime/log/system_facts.h"

namespace parlance::log {

struct Prologue {
  /// From the first separator to the second.
  std::string text;
  /// What THE VALUE OF sees, under the keys as they were given. Of two equal keys the later wins.
  Entries values;
  /// Those that the user should also see at once.
  std::vector<std::string> warnings;
};

/// Throws Error if a comment cannot be expanded.
[[nodiscard]] Prologue make_prologue(const RunDescription& run, const SystemFacts& facts, const Settings& settings,
                                     std::string_view file_template, Int processor);

}  // namespace parlance::log
