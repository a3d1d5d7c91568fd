#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/analysis/resolution.h"
#include "compiler/source/reporter.h"

namespace parlance::analysis {

/// What binds a name.
enum class Role : std::uint8_t {
  kParameter,
  kImpliedParameter,
  kPatternParameter,
  kLet,
  kLoop,
  kGenerator,
  kTask,
  kGroupMember,  ///< the number that TASK GROUP declares
  kGroup,        ///< has a namespace of its own
};

struct Variable {
  std::string name;
  source::Span span;
  Role role{};
  bool is_used = false;
  source::Span clause;  ///< the words that bind it
};

/// `num_tasks` and the counters.
[[nodiscard]] std::optional<Meaning> predeclared(std::string_view name);
[[nodiscard]] std::vector<std::string_view> predeclared_names();

/// Every variable of the program, and which are visible at the point being checked.
class Scopes {
 public:
  /// The bindings made while it lives end with it.
  class Frame {
   public:
    explicit Frame(Scopes& scopes) : scopes_(scopes), depth_(scopes.stack_.size()) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame();

   private:
    Scopes& scopes_;
    std::size_t depth_;
  };

  Scopes(Resolution& resolution, source::Reporter& reporter) : resolution_(resolution), reporter_(reporter) {}

  /// Hides any other of that name. Reports an attempt to bind a predeclared one.
  VariableId bind(const syntax::Name& name, Role role, source::Span clause = {});

  /// The parameter for a name that nothing binds. It is not visible to `find_number`.
  VariableId imply_parameter(const syntax::Name& name);

  [[nodiscard]] std::optional<VariableId> find_number(const std::string& name) const;
  [[nodiscard]] std::optional<VariableId> find_group(const std::string& name) const;

  /// The groups, or else numbers, that nothing hides; the innermost first.
  [[nodiscard]] std::vector<VariableId> visible(bool groups) const;

  /// For hints: the latest binding of this name, visible or not.
  [[nodiscard]] const Variable* find_latest(const std::string& name) const;

  /// For hints: the visible group, or else number, whose name is most like this one.
  [[nodiscard]] std::optional<std::string_view> find_similar(std::string_view name, bool group) const;

  [[nodiscard]] Variable& operator[](VariableId id) { return variables_[id]; }
  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }

  /// A failed expectation shows the variables around it, which counts as a use.
  void note_visible_as_shown();

  void warn_of_unused() const;

 private:
  using Visible = std::unordered_map<std::string, std::vector<VariableId>>;

  VariableId add(const syntax::Name& name, Role role);
  Visible& namespace_of(Role role) { return role == Role::kGroup ? groups_ : numbers_; }

  Resolution& resolution_;
  source::Reporter& reporter_;
  std::vector<Variable> variables_;
  std::vector<VariableId> stack_;
  Visible numbers_;
  Visible groups_;
  std::unordered_map<std::string, VariableId> implied_;
};

}  // namespace parlance::analysis
