#include "compiler/analysis/scopes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/source/spelling.h"

namespace parlance::analysis {
namespace {

struct Predeclared {
  std::string_view name;
  Meaning meaning;
};

constexpr auto kPredeclared = std::to_array<Predeclared>({
    {"num_tasks", NumTasks{}},
    {"elapsed_usecs", Counter::kElapsedUsecs},
    {"bytes_sent", Counter::kBytesSent},
    {"bytes_received", Counter::kBytesReceived},
    {"total_bytes", Counter::kTotalBytes},
    {"msgs_sent", Counter::kMessagesSent},
    {"msgs_received", Counter::kMessagesReceived},
    {"total_msgs", Counter::kTotalMessages},
    {"bit_errors", Counter::kBitErrors},
});

std::optional<VariableId> innermost(const std::unordered_map<std::string, std::vector<VariableId>>& visible,
                                    const std::string& name) {
  const auto found = visible.find(name);
  return found == visible.end() || found->second.empty() ? std::nullopt : std::optional(found->second.back());
}

}  // namespace

std::optional<Meaning> predeclared(std::string_view name) {
  const auto* found = std::ranges::find(kPredeclared, name, &Predeclared::name);
  return found == kPredeclared.end() ? std::nullopt : std::optional(found->meaning);
}

std::vector<std::string_view> predeclared_names() {
  std::vector<std::string_view> names;
  std::ranges::transform(kPredeclared, std::back_inserter(names), &Predeclared::name);
  return names;
}

Scopes::Frame::~Frame() {
  for (; scopes_.stack_.size() > depth_; scopes_.stack_.pop_back()) {
    const Variable& variable = scopes_[scopes_.stack_.back()];
    scopes_.namespace_of(variable.role).find(variable.name)->second.pop_back();
  }
}

VariableId Scopes::add(const syntax::Name& name, Role role) {
  variables_.push_back({.name = name.text, .span = name.span, .role = role});
  resolution_.variables.push_back(name.text);
  return static_cast<VariableId>(variables_.size() - 1);
}

VariableId Scopes::bind(const syntax::Name& name, Role role, source::Span clause) {
  if (role != Role::kGroup && predeclared(name.text)) {
    reporter_
        .report(source::kPredeclaredName, name.span,
                fmt::format("{} is predeclared, so it cannot be given another meaning", reporter_.quote(name.span)))
        .fix("choose another name");
  }
  const VariableId id = add(name, role);
  variables_[id].clause = clause;
  resolution_.bindings.emplace(&name, id);
  namespace_of(role)[name.text].push_back(id);
  stack_.push_back(id);
  return id;
}

VariableId Scopes::imply_parameter(const syntax::Name& name) {
  const auto [entry, is_new] = implied_.try_emplace(name.text);
  if (is_new) {
    entry->second = add(name, Role::kImpliedParameter);
  }
  // Statements are not checked in the order of their words.
  source::Span& first_use = variables_[entry->second].span;
  first_use = name.span.begin < first_use.begin ? name.span : first_use;
  return entry->second;
}

std::optional<VariableId> Scopes::find_number(const std::string& name) const { return innermost(numbers_, name); }

std::optional<VariableId> Scopes::find_group(const std::string& name) const { return innermost(groups_, name); }

std::vector<VariableId> Scopes::visible(bool groups) const {
  std::vector<VariableId> found;
  std::copy_if(stack_.rbegin(), stack_.rend(), std::back_inserter(found),
               [&](VariableId id) { return innermost(groups ? groups_ : numbers_, variables_[id].name) == id; });
  return found;
}

const Variable* Scopes::find_latest(const std::string& name) const {
  const auto found =
      std::find_if(variables_.rbegin(), variables_.rend(), [&](const Variable& each) { return each.name == name; });
  return found == variables_.rend() ? nullptr : &*found;
}

std::optional<std::string_view> Scopes::find_similar(std::string_view name, bool group) const {
  std::vector<std::string_view> candidates;
  for (const VariableId id : stack_) {
    if ((variables_[id].role == Role::kGroup) == group) {
      candidates.emplace_back(variables_[id].name);
    }
  }
  if (!group) {
    std::ranges::transform(kPredeclared, std::back_inserter(candidates), &Predeclared::name);
  }
  return source::closest(name, candidates);
}

void Scopes::note_visible_as_shown() {
  for (const VariableId id : stack_) {
    Variable& variable = variables_[id];
    variable.is_used = variable.is_used || (variable.role != Role::kParameter && variable.role != Role::kGroup);
  }
}

void Scopes::warn_of_unused() const {
  for (const Variable& variable : variables_) {
    if (variable.is_used || variable.role == Role::kImpliedParameter || variable.role == Role::kGroupMember) {
      continue;
    }
    const std::string_view noun = variable.role == Role::kParameter || variable.role == Role::kPatternParameter
                                      ? "parameter"
                                  : variable.role == Role::kGroup ? "group"
                                                                  : "variable";
    reporter_
        .report(source::kUnusedName, variable.span,
                fmt::format("the {} {} is never used", noun, reporter_.quote(variable.span)))
        .fix(variable.role == Role::kLoop        ? "if only the number of turns matters, write 'for N repetitions'"
             : variable.role == Role::kGenerator ? ""
                                                 : "use it or remove it");
  }
}

}  // namespace parlance::analysis
