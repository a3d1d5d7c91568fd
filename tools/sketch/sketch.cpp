#include "tools/sketch/sketch.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <ranges>

#include "backends/interpret/command/options.h"
#include "compiler/source/utf16.h"
#include "compiler/syntax/ast.h"
#include "runtime/values/error.h"
#include "tools/sketch/tour.h"

namespace parlance::sketch {
namespace {

std::uint32_t offset_of(const Site& site, const source::SourceFile& file) {
  const source::Span line = file.line(site.line);
  // The bytes after a character's first count as being in the next column, so this is the last of the site's.
  const auto is_no_later = [&](std::uint32_t offset) { return file.locate({offset, offset}).column <= site.column; };
  const auto offsets = std::views::iota(line.begin, line.end);
  return line.begin + static_cast<std::uint32_t>(std::ranges::partition_point(offsets, is_no_later) - offsets.begin()) -
         1;
}

nlohmann::json json_of(const Figure& figure, std::uint32_t at) {
  nlohmann::json node;
  node["at"] = at;
  node["tasks"] = figure.tasks;
  node["arrows"] = figure.arrows;
  if (!figure.groups.empty()) {
    node["groups"] = figure.groups;
  }
  if (!figure.is_reached) {
    node["unreached"] = true;
  }
  if (!figure.problem.empty()) {
    node["problem"] = figure.problem;
  }
  return node;
}

}  // namespace

void check_task_count(Int tasks) {
  if (tasks < 1 || tasks > kMaxTasks) {
    throw Error(fmt::format("the canvas draws from 1 to {} tasks, not {}", kMaxTasks, tasks));
  }
}

nlohmann::json sketch(const ir::Compilation& compilation, Int tasks, const std::vector<std::string>& options) {
  check_task_count(tasks);
  nlohmann::json answer;
  answer["tasks"] = tasks;
  nlohmann::json& figures = answer["figures"] = nlohmann::json::array();
  if (!compilation.program || compilation.program->sentences.empty()) {
    return answer;
  }
  const interpret::Options read = interpret::read_options(&compilation, {.tasks = tasks, .default_seed = 1}, options);
  if (read.help) {
    throw Error("the options ask for help, so the program does nothing");
  }
  const source::Utf16Offsets offsets(compilation.file.text());
  const std::uint32_t first_sentence = compilation.ast->sentences.front().span.begin;
  for (const auto& [site, figure] : tour(*compilation.program, tasks, read.setup.parameters)) {
    // What stands before is in a pattern, which the canvas shows as text.
    if (const std::uint32_t at = offset_of(compilation.program->sites[site], compilation.file); at >= first_sentence) {
      figures.push_back(json_of(figure, offsets.units_before(at)));
    }
  }
  return answer;
}

}  // namespace parlance::sketch
