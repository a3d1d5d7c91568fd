#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "tools/results/runs.h"

namespace parlance::results {

/// Collects the logs of one run, in any order, keeping only once what they have in common.
class RunBuilder {
 public:
  /// Null if it has none yet.
  [[nodiscard]] const Log* log_of(Int processor) const;

  /// Takes the place of an earlier log of its processor.
  void add(Log log);

  /// Needs a log.
  [[nodiscard]] Run finish(std::string name) &&;

 private:
  using Values = std::unordered_map<std::string, std::string>;

  /// The last value of each key.
  struct Keys {
    explicit Keys(const Log& log);
    Values own;  ///< of the prologue and the epilogue
    Values environment;
  };

  void thin(Log& log) const;

  std::map<Int, Log> logs_;  ///< the lowest is whole; the others lack what `model_` has
  std::optional<Log> model_;
  std::optional<Keys> model_keys_;
  std::optional<Int> assessed_;  ///< the lowest processor that ended normally, which speaks for the run
};

}  // namespace parlance::results
