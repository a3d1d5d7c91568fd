#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backends/network/machine/machine.h"
#include "backends/network/topology/shapes.h"

namespace parlance::network {

struct Settled;

/// A machine as the user gives it: figures, perhaps a shape, and which of them are only assumed.
/// Start from `standard` or `load`, apply `set_shape` and then each `set`, and `settle` once for each task count.
/// Every function that can fail throws Error, naming the key, the value and what is allowed.
struct Description {
  /// A key of `--set` and of machine files, or `shape`, with its value as the user would type it.
  struct Entry {
    std::string key;
    std::string value;
    bool is_assumed = false;
  };

  std::string name;  ///< a preset's, or the file's own, or else the file's path
  std::string summary;
  std::vector<std::string> sources;
  std::optional<std::string> shape;  ///< without one, a torus is made to fit the tasks
  Figures figures;
  Tie tie = Tie::kPlus;
  std::vector<std::string> assumed;  ///< keys whose values are illustrative; one that the user sets is not

  /// For when no machine is named: the figures of `bgq`, and no shape.
  [[nodiscard]] static Description standard();

  /// A preset, or else a machine file.
  [[nodiscard]] static Description load(const std::string& name_or_path);

  /// `--topology SHAPE`
  void set_shape(std::string_view text);

  /// `--set KEY=VALUE`
  void set(std::string_view assignment);

  /// Without `tasks`, they fill the shape, and without a shape there are 2. The caller checks the interpreter's limit.
  [[nodiscard]] Settled settle(std::optional<Int> tasks) const;

  /// The shape, if any, and then every figure. Given to `--topology` and `--set`, they make this machine from any
  /// other.
  [[nodiscard]] std::vector<Entry> entries() const;

  /// A `parlance.machine/1` document, which `load` reads back.
  [[nodiscard]] std::string file_text() const;
};

struct Settled {
  Machine machine;
  Int tasks = 0;
  Description description;  ///< always with a shape
};

/// Those of `parlance machines`.
[[nodiscard]] std::vector<Description> presets();

}  // namespace parlance::network
