#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ir/program.h"

namespace parlance::backends::cpp {

/// The C++ names of the variables in scope. Each is the user's with an underscore, so it is no keyword, macro or name
/// of ours; one that hides another has its number too.
class Names {
 public:
  /// Keeps a variable in scope.
  class Declared {
   public:
    Declared(Names& names, ir::VariableId id);
    Declared(const Declared&) = delete;
    Declared& operator=(const Declared&) = delete;
    ~Declared();

    [[nodiscard]] const std::string& name() const { return names_.spellings_[id_]; }

   private:
    Names& names_;
    ir::VariableId id_;
  };

  explicit Names(const ir::Program& program);

  /// For a mention of the variable, which is noted.
  const std::string& use(ir::VariableId id);

  /// A fresh name of ours.
  std::string temporary(std::string_view role) { return std::string(role) + std::to_string(++temporaries_); }

  /// Marks a point from which to ask what has been mentioned.
  [[nodiscard]] std::size_t mark() const { return mentions_.size(); }
  [[nodiscard]] bool used_since(std::size_t mark, std::optional<ir::VariableId> id) const;

  /// The names mentioned since then that are still in scope and are not parameters.
  [[nodiscard]] std::vector<std::string> locals_since(std::size_t mark) const;

 private:
  void declare(ir::VariableId id);

  const ir::Program& program_;
  std::vector<std::string> spellings_;  ///< empty while out of scope
  std::vector<bool> is_parameter_;
  std::vector<std::size_t> last_mention_;
  std::map<std::string, int> in_scope_;
  std::vector<ir::VariableId> mentions_;
  int temporaries_ = 0;
};

}  // namespace parlance::backends::cpp
