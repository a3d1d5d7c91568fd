#include "tools/results/runs_json.h"

#include <nlohmann/json.hpp>

#include "tools/results/results_json.h"

namespace parlance::results {
namespace {

using Json = nlohmann::ordered_json;

/// Leaves the object open.
void write_run(const Run& run, std::span<const std::string> warnings,
               const std::function<void(std::string_view)>& write) {
  const Log& first = run.logs.front();
  Json document = document_without_tables(run.logs, {}, first.source);
  document.erase("outputs");
  document.erase("tables");
  if (const Int tasks = processor_number(first.find("Number of tasks").value_or("")).value_or(0); tasks > 0) {
    document["tasks"] = tasks;
  }
  for (const std::string& warning : warnings) {
    document["warnings"].push_back(valid_utf8(warning));
  }
  const std::string head = document.dump(2, ' ', false, Json::error_handler_t::replace);
  write(std::string_view(head).substr(0, head.rfind('\n')));
  write(",\n  \"tables\": [");
  std::string separator = "\n    ";
  for (const Log& log : run.logs) {
    for (const Json& table : tables_json({&log, 1})) {
      write(separator + table.dump());
      separator = ",\n    ";
    }
  }
  write("\n  ]");
}

}  // namespace

void write_json(std::span<const Run> runs, std::span<const std::string> warnings,
                const std::function<void(std::string_view)>& write) {
  write_run(runs.front(), warnings, write);
  if (runs.size() > 1) {
    for (const Run& run : runs) {
      write(&run == runs.data() ? ",\n  \"runs\": [" : ", ");
      write_run(run, {}, write);
      write("\n}");
    }
    write("]");
  }
  write("\n}\n");
}

}  // namespace parlance::results
