#include <fmt/core.h>

#include <memory>

#include "runtime/log/lines.h"
#include "tools/logtools/extract/combine.h"
#include "tools/logtools/extract/data_formats.h"
#include "tools/logtools/extract/extracts.h"
#include "tools/logtools/extract/markup.h"

namespace parlance::logtools {
namespace {

/// From 0, in ascending order.
std::optional<std::vector<std::size_t>> kept_columns(const CommandLine& line) {
  constexpr Int kMostColumns = 1'000'000;
  const std::optional<std::string> list = line.last("keep-columns");
  if (!list) {
    return std::nullopt;
  }
  const auto set = results::ProcessorSet::parse(*list);
  if (!set || set->contains(0)) {
    throw UsageError("--keep-columns needs columns counted from 1, as in 1,3-5, not '" + *list + "'");
  }
  if (set->ranges().back().last > kMostColumns) {
    throw UsageError("--keep-columns takes columns up to " + std::to_string(kMostColumns) + ", not '" + *list + "'");
  }
  std::vector<std::size_t> columns;
  for (const auto [first, last] : set->ranges()) {
    for (Int column = first; column <= last; ++column) {
      columns.push_back(static_cast<std::size_t>(column - 1));
    }
  }
  return columns;
}

std::string name_of(const results::LogText& log, const results::Sections& sections) {
  const bool shares_file = (log.is_merged() || log.is_concatenated) && sections.processor;
  return log::without_controls(shares_file ? fmt::format("{}[{}]", log.file, *sections.processor) : log.file);
}

void name_columns(const std::string& name, bool names_all, Grid& grid) {
  const std::string escaped = replace_all(replace_all(name, "\\", "\\\\"), "\"", "\\\"");
  for (Header& header : std::span(grid.headers).first(names_all ? grid.headers.size() : 1)) {
    header.file = escaped;
  }
}

}  // namespace

Extract data_extract(const CommandLine& line, Settings& settings, const Messages& messages) {
  const std::string names = settings.text("showfnames", "first").value_or("none");
  if (names != "none" && names != "first" && names != "all") {
    throw UsageError("--showfnames takes none, first or all, not '" + names + "'");
  }
  const Combining how{.functions = parse_merge_functions(settings.text("merge").value_or("mean")),
                      .is_forced = line.count("force-merge") != 0,
                      .padding = line.last("force-merge").value_or("")};
  const DataFormat format = data_format(settings, names != "none", messages.warn);
  const auto columns = kept_columns(line);
  const auto sheets = std::make_shared<std::vector<Sheet>>();

  const auto add = [=](const results::LogText& log, const results::Sections& sections) {
    Sheet& sheet = sheets->emplace_back(Sheet{name_of(log, sections)});
    if (sections.ending == results::Ending::kAborted) {
      messages.warn(sheet.name + " is of a run that was aborted, so its last table may be incomplete");
    }
    for (const results::TableLines& table : sections.tables) {
      Grid grid = columns ? with_columns(grid_of(table), *columns) : grid_of(table);
      if (grid.headers.empty()) {
        continue;
      }
      if (names != "none") {
        name_columns(sheet.name, names == "all", grid);
      }
      sheet.grids.push_back(std::move(grid));
    }
  };
  return {add, [=] { return format(combine(std::move(*sheets), how, messages)); }};
}

}  // namespace parlance::logtools
