#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ir/compile.h"

namespace parlance::backends {

/// How far to go. A backend that has no such stage does the nearest thing.
enum class Stage : std::uint8_t {
  kText,     ///< the generated text
  kObject,   ///< one step short of the product
  kProduct,  ///< an executable, a picture, a run
  kBundle,   ///< a folder that builds elsewhere
};

struct Request {
  Stage stage = Stage::kProduct;
  std::optional<std::string> output;       ///< absent: named after `base_name`, or standard output for text
  std::string base_name;                   ///< the source file's, without folder and extension
  std::optional<std::string> source_path;  ///< which must not be overwritten
  bool keep_intermediates = false;
  bool quiet = true;
  std::vector<std::string> arguments;     ///< the backend's and the program's own
  std::vector<std::string> command_line;  ///< for logs
};

/// Turns a checked program, its AST and its IR, into something.
class Backend {
 public:
  virtual ~Backend() = default;

  /// `compilation` is null if no program was given.
  [[nodiscard]] virtual std::string help(const ir::Compilation* compilation) const = 0;

  /// What this backend, unlike the language, cannot accept.
  [[nodiscard]] virtual std::vector<source::Diagnostic> objections(const ir::Compilation& compilation) const = 0;

  /// Needs a program without errors or objections. Returns the exit status, or throws Error.
  [[nodiscard]] virtual int produce(const ir::Compilation& compilation, const Request& request) const = 0;
};

/// An error for each parameter whose long name is one of `taken` (without dashes).
[[nodiscard]] std::vector<source::Diagnostic> refuse_option_names(const ir::Compilation& compilation,
                                                                  const std::vector<std::string>& taken,
                                                                  std::string_view backend);

/// Throws Error if writing `output` would destroy the source.
void protect_source(const Request& request, const std::string& output);

}  // namespace parlance::backends
