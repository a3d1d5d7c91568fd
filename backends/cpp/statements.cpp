#include "backends/cpp/statements.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/cpp/constant_steps.h"
#include "compiler/ir/traits.h"
#include "compiler/ir/walk.h"
#include "runtime/values/overloaded.h"

namespace parlance::backends::cpp {
namespace {

/// A shorter run stays as code, which reads better.
constexpr std::size_t kShortestTable = 8;

/// A longer block is split into functions of about this many lines.
constexpr std::size_t kLongestPart = 200;

Lines assemble(std::vector<Lines> units) {
  std::size_t total = 0;
  for (const Lines& unit : units) {
    total += unit.size();
  }
  const bool splits = total > kLongestPart && units.size() > 1;
  Lines lines;
  std::size_t in_part = 0;
  for (Lines& unit : units) {
    if (splits && in_part == 0) {
      lines.emplace_back("part([&] {");
    }
    const bool is_last = &unit == &units.back();
    in_part += unit.size();
    append(lines, std::move(unit));
    if (splits && (in_part >= kLongestPart || is_last)) {
      lines.emplace_back("});");
      in_part = 0;
    }
  }
  return lines;
}

void add_pointers(const ir::Block& block, std::vector<const ir::Statement*>& statements) {
  for (const ir::Statement& statement : block) {
    statements.push_back(&statement);
  }
}

}  // namespace

Lines Statements::whole_program() {
  Units units;
  if (ir::prefers_idle_buffers(*compilation_.program)) {
    units.push_back({"plan.prefer_idle_buffers();"});
  }
  // Only a table's end, or an observer, sets one sentence apart from the next.
  std::vector<const ir::Statement*> statements;
  for (const ir::Sentence& sentence : compilation_.program->sentences) {
    add_pointers(sentence.body, statements);
    const bool has_table = sentence.has_table();
    if (has_table || is_observed_) {
      add_units(statements, units);
      statements.clear();
      units.push_back(
          {fmt::format("plan.at({});", sentence.site), sentence.looks_across_tasks ? "plan.end_shared_table();"
                                                       : has_table                 ? "plan.end_table();"
                                                                   : "plan.execute({}, execute::end_sentence);"});
      tables_ += has_table ? 1 : 0;
    }
  }
  add_units(statements, units);
  return assemble(std::move(units));
}

Lines Statements::block(const ir::Block& block) {
  std::vector<const ir::Statement*> statements;
  add_pointers(block, statements);
  Units units;
  add_units(statements, units);
  return assemble(std::move(units));
}

void Statements::add_units(std::span<const ir::Statement* const> statements, Units& units) {
  for (std::size_t i = 0; i < statements.size();) {
    Lines rows;
    for (std::size_t next = i; next < statements.size(); ++next) {
      const auto row = constant_step(*statements[next]);
      if (!row) {
        break;
      }
      rows.push_back(*row + "  " + source_comment(statements[next]->site));
    }
    if (rows.size() < kShortestTable) {
      units.push_back(statement(*statements[i++]));
      continue;
    }
    i += rows.size();
    const std::string name = names_.temporary("steps");
    Lines& lines = units.emplace_back(Lines{"static constexpr ConstantStep " + name + "[] = {"});
    append(lines, std::move(rows));
    append(lines, {"};", "plan.constant_steps(" + name + ");"});
  }
}

Lines Statements::statement(const ir::Statement& statement) {
  site_ = statement.site;
  Lines lines{source_comment(statement.site), fmt::format("plan.at({});", statement.site)};
  append(lines, std::visit([this](const auto& node) { return emit(node); }, statement.node));
  return lines;
}

std::string Statements::source_comment(SiteId site) const {
  constexpr std::uint32_t kLongestExcerpt = 100;
  const Site& place = compilation_.program->sites[site];
  const std::string_view line = compilation_.file.text(compilation_.file.line(place.line));
  // Columns count characters, so after text that is not ASCII the excerpt starts a little early.
  const std::string_view excerpt = line.substr(std::min<std::size_t>(place.column - 1, line.size()), kLongestExcerpt);
  return comment(fmt::format("line {}: {}", place.line, excerpt));
}

}  // namespace parlance::backends::cpp
