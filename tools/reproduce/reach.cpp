#include "tools/reproduce/reach.h"

#include <strings.h>

#include "backends/syntax_tree/tree.h"
#include "compiler/ir/walk.h"
#include "compiler/syntax/strings.h"

namespace parlance::reproduce {
namespace {

void add_files(const syntax_tree::Node& node, Reach& reach) {
  if (node.type == "call" && ::strcasecmp(node.attribute.c_str(), "file_data") == 0 && !node.children.empty()) {
    reach.changing_files.insert(syntax::unescape(node.children.front().attribute));
  }
  for (const syntax_tree::Node& child : node.children) {
    add_files(child, reach);
  }
}

}  // namespace

Reach reach_of(const ir::Compilation& compilation) {
  Reach reach{.has_embedded_code = !compilation.program->declarations.empty()};
  add_files(syntax_tree::tree_of(compilation), reach);
  const auto add_key = [&](const auto& text) {
    if (const auto* value = std::get_if<ir::LogValue>(&text)) {
      reach.keys.insert(value->key);
    }
  };
  ir::for_each_statement(*compilation.program, [&](const ir::Statement& statement) {
    if (std::holds_alternative<ir::Execute>(statement.node)) {
      reach.has_embedded_code = true;
    } else if (const auto* output = std::get_if<ir::Output>(&statement.node)) {
      for (const ir::Item& item : output->items) {
        add_key(item);
      }
    } else if (const auto* logs = std::get_if<ir::Log>(&statement.node)) {
      for (const ir::Column& column : logs->columns) {
        add_key(column.heading);
      }
    }
  });
  return reach;
}

}  // namespace parlance::reproduce
