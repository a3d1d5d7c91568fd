// Any bytes as a log file, read and then shown in every form of `parlance results`.

#include <fstream>
#include <nlohmann/json.hpp>

#include "runtime/values/error.h"
#include "support/files.h"
#include "tests/fuzz/target.h"
#include "tools/results/assessment.h"
#include "tools/results/run_text.h"
#include "tools/results/runs_json.h"
#include "tools/results/system_differences.h"
#include "tools/results/table_csv.h"
#include "tools/results/table_text.h"

namespace parlance::fuzz {
namespace {

void check_text(const results::Run& run) {
  require(!run.logs.empty(), "a run has a log");
  require(results::format_tables(run.logs).find('\x1B') == std::string::npos, "tables cannot drive a terminal");
  std::ignore = results::assessment_text(results::assessment_of(run.logs));
  std::ignore = results::run_title(run);
  std::ignore = results::bad_endings(run);
  std::ignore = results::logged_warnings(run);
  require(results::system_differences(run, run).empty(), "a run does not differ from itself");
}

}  // namespace

void try_input(std::string_view input) {
  static const support::TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "fuzz.log";
  std::filesystem::remove(path);
  std::ofstream(path, std::ios::binary) << input;

  std::vector<std::string> warnings;
  std::vector<results::Run> runs;
  try {
    runs = results::read_runs(path, [&](const std::string& text) { warnings.push_back(text); });
  } catch (const Error&) {
    return;
  }
  require(!runs.empty(), "a log has a run");
  for (const results::Run& run : runs) {
    check_text(run);
  }
  std::ignore = results::differences_text(results::system_differences(runs.front(), runs.back()));

  std::string json;
  results::write_json(runs, warnings, [&](std::string_view part) { json += part; });
  require(nlohmann::json::accept(json), "the results are JSON", json);

  std::string csv;
  results::write_csv(runs, [&](std::string_view part) { csv += part; });
  require(std::ranges::count(csv, '"') % 2 == 0, "the quotes of the CSV are in pairs", csv);
}

}  // namespace parlance::fuzz
