#pragma once

// The choice of tasks, machine and model, for every command that takes `sim`'s options.

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "backends/interpret/command/session.h"
#include "backends/network/machine/description.h"
#include "backends/network/models/models.h"
#include "tools/parlance/commands.h"

namespace parlance::cli {

/// What `--model` takes.
[[nodiscard]] std::vector<std::string> model_names();

/// The state of a model, which serves for one run.
class Timing {
 public:
  using Model = std::variant<std::unique_ptr<interpret::TimingModel>, std::unique_ptr<interpret::Network>>;

  explicit Timing(Model model) : model_(std::move(model)) {}

  [[nodiscard]] interpret::Outcome run(interpret::Session& session, const interpret::Setup& setup,
                                       const std::string& label = "simulating") &&;

 private:
  Model model_;
};

/// So many tasks, in logical time or on a machine under a model.
class Platform {
 public:
  /// How time passes if the options say nothing of a machine or a model.
  enum class Unasked : std::uint8_t { kTimed, kLogical };

  /// Throws UsageError, or Error for a bad machine file.
  explicit Platform(const PlatformOptions& options, Unasked unasked = Unasked::kTimed);

  /// On a torus of its own, unless a shape was given. Throws UsageError.
  [[nodiscard]] Platform with_tasks(Int tasks) const;

  /// The same machine under `loggp`, and not in lockstep.
  [[nodiscard]] Platform without_contention() const;

  [[nodiscard]] Int tasks() const { return settled_.tasks; }
  [[nodiscard]] bool is_timed() const { return model_.has_value(); }

  /// That which sets the times: `logical` and `lockstep` too.
  [[nodiscard]] std::string model_name() const;

  /// `hierarchy` is for logical time. Throws Error.
  [[nodiscard]] Timing timing(std::string_view hierarchy) const;

  // Only if it is timed.
  [[nodiscard]] const network::ModelEntry& chosen_model() const { return *model_; }
  [[nodiscard]] const network::Machine& machine() const { return settled_.machine; }
  [[nodiscard]] const network::Description& description() const { return settled_.description; }
  [[nodiscard]] bool fits_shape_to_tasks() const { return !given_.shape; }
  [[nodiscard]] const collectives::Choices& collectives() const { return collectives_; }

 private:
  void settle(std::optional<Int> tasks);

  std::optional<network::ModelEntry> model_;
  network::Description given_ = network::Description::standard();
  network::Settled settled_;
  collectives::Choices collectives_;
};

/// Throws UsageError if an option that needs a machine was given with the logical model.
void require_timed(const Platform& platform, bool is_given, std::string_view option);

/// A file that is wrong is bad input; a name that means nothing is a wrong command line.
[[nodiscard]] network::Description load_machine(const std::string& name);

}  // namespace parlance::cli
