#include <array>
#include <nlohmann/json.hpp>

#include "tools/compare/compare.h"
#include "tools/results/results_json.h"

namespace parlance::compare {
namespace {

using Json = nlohmann::ordered_json;
using results::number_json;
using results::valid_utf8;

template <typename Enum, std::size_t kCount>
const char* word_for(Enum value, const std::array<const char*, kCount>& words) {
  return words.at(static_cast<std::size_t>(value));
}

Json json_of(const Side& side) {
  return {{"name", valid_utf8(side.name)}, {"runs", side.runs}, {"finished", side.is_complete}};
}

Json json_of(const std::optional<std::string>& text) { return text ? Json(valid_utf8(*text)) : Json(); }

Json json_of(const Row& row) {
  const Estimate& found = row.estimate;
  Json keys = Json::array();
  for (const double key : row.name.keys) {
    keys.push_back(number_json(key));
  }
  return {
      {"keys", keys},
      {"before", number_json(found.before)},
      {"after", number_json(found.after)},
      {"ratio", number_json(found.ratio)},
      {"interval", found.interval ? Json{number_json(found.interval->low), number_json(found.interval->high)} : Json()},
      {"interval_from", word_for(found.basis, std::array{"none", "samples", "repeats of one side", "repeats"})},
      {"change", word_for(row.change, std::array{"same", "within noise", "better", "worse", "differs"})},
      {"worse_by_percent", row.worse_by_percent ? number_json(*row.worse_by_percent) : Json()},
      {"regression", row.is_regression},
      {"inconclusive", row.is_inconclusive}};
}

Json json_of(const Series& series) {
  Json column{{"processor", series.name.processor},
              {"heading", valid_utf8(series.name.heading)},
              {"aggregate", valid_utf8(series.name.aggregate)},
              {"better", word_for(series.better, std::array{"unknown", "lower", "higher"})},
              {"key_headings", Json::array()},
              {"rows", Json::array()},
              {"rows_only_before", series.unmatched[0]},
              {"rows_only_after", series.unmatched[1]}};
  for (const std::string& heading : series.name.key_headings) {
    column["key_headings"].push_back(valid_utf8(heading));
  }
  for (const Row& row : series.rows) {
    column["rows"].push_back(json_of(row));
  }
  return column;
}

}  // namespace

Json comparison_document(const Comparison& comparison) {
  Json document{{"schema", "parlance.comparison/1"},  {"before", json_of(comparison.before)},
                {"after", json_of(comparison.after)}, {"identical", comparison.tables_are_identical},
                {"columns", Json::array()},           {"notes", Json::array()},
                {"differences", Json::array()}};
  for (const Series& series : comparison.series) {
    document["columns"].push_back(json_of(series));
  }
  for (const std::string& note : comparison.notes) {
    document["notes"].push_back(valid_utf8(note));
  }
  for (const results::Difference& difference : comparison.differences) {
    document["differences"].push_back({{"key", valid_utf8(difference.key)},
                                       {"before", json_of(difference.before)},
                                       {"after", json_of(difference.after)}});
  }
  if (comparison.fail_above) {
    document["gate"] = {{"fail_above_percent", *comparison.fail_above},
                        {"passed", !comparison.fails()},
                        {"regressions", comparison.count_rows(&Row::is_regression)},
                        {"inconclusive", comparison.count_rows(&Row::is_inconclusive)}};
  }
  return document;
}

}  // namespace parlance::compare
