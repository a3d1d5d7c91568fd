#include "backends/cpp/names.h"

#include <set>

namespace parlance::backends::cpp {

Names::Declared::Declared(Names& names, ir::VariableId id) : names_(names), id_(id) { names.declare(id); }

Names::Declared::~Declared() {
  --names_.in_scope_[names_.program_.variables[id_].name];
  names_.spellings_[id_].clear();
}

Names::Names(const ir::Program& program)
    : program_(program),
      spellings_(program.variables.size()),
      is_parameter_(program.variables.size()),
      last_mention_(program.variables.size()) {
  for (const ir::Parameter& parameter : program.parameters) {
    declare(parameter.variable);
    is_parameter_[parameter.variable] = true;
  }
}

void Names::declare(ir::VariableId id) {
  const std::string& name = program_.variables[id].name;
  spellings_[id] = name + "_" + (in_scope_[name]++ == 0 ? "" : std::to_string(id));
}

const std::string& Names::use(ir::VariableId id) {
  mentions_.push_back(id);
  last_mention_[id] = mentions_.size();
  return spellings_[id];
}

bool Names::used_since(std::size_t mark, std::optional<ir::VariableId> id) const {
  return id && last_mention_[*id] > mark;
}

std::vector<std::string> Names::locals_since(std::size_t mark) const {
  std::vector<std::string> names;
  for (const ir::VariableId id : std::set(mentions_.begin() + static_cast<std::ptrdiff_t>(mark), mentions_.end())) {
    if (!is_parameter_[id] && !spellings_[id].empty()) {
      names.push_back(spellings_[id]);
    }
  }
  return names;
}

}  // namespace parlance::backends::cpp
