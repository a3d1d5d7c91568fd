#pragma once

// The one header of an emitted program, beside its transport's `run.h`. Keep what it includes light: each build pays.

#include <span>
#include <string_view>

#include "runtime/log/expectation.h"
#include "runtime/plan/planner.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/ranges.h"
#include "runtime/values/topology.h"

namespace parlance::execute {

struct Parameter {
  std::string_view description;
  std::string_view long_name;
  std::string_view short_name;
  SiteId site = 0;
  Int (*default_value)(values::DataFiles& files) = nullptr;
  Int* variable = nullptr;
  Int* variable_in_c = nullptr;  ///< null without embedded code
};

/// Where a column is logged, for the errors that arise only when it is aggregated.
struct ColumnSite {
  std::uint32_t table;
  std::uint32_t column;
  SiteId site;
};

/// What watches each event of a run.
enum class Wrapper : std::uint8_t { kTrace, kProfile };

/// Does nothing. A program with a wrapper executes it after each sentence that has no table to end.
void end_sentence(plan::Moment& moment);

struct Program {
  std::string_view source_name;
  std::string_view source;
  std::span<const Site> sites;
  std::span<const Parameter> parameters;
  std::span<const ColumnSite> columns;
  std::span<const std::string_view> static_files;
  std::span<const log::ExpectationSpec> expectations;
  std::span<const std::string_view> operation_names;
  bool writes_logs = false;
  bool uses_nodes = false;
  bool uses_randomness = false;
  bool has_embedded_code = false;
  std::span<const Wrapper> wrappers;  ///< the outermost first
  std::string_view front_end_command;
  std::string_view back_end_command;
  void (*plan)(plan::Planner& plan) = nullptr;
};

}  // namespace parlance::execute

/// What emitted code names without qualification.
namespace parlance::emitted {
using namespace execute;
using namespace plan;
using namespace values;
using namespace std::string_view_literals;
using log::ExpectationSpec;

/// Keeps a stretch of a long program in a function of its own, since optimizing one takes more than linear time.
template <typename Statements>
[[gnu::noinline]] void part(Statements statements) {
  statements();
}
}  // namespace parlance::emitted
