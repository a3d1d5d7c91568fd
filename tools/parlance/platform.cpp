#include "tools/parlance/platform.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "backends/interpret/ticks.h"
#include "tools/parlance/task_count.h"

namespace parlance::cli {
namespace {

using network::Description;
using network::kModels;

constexpr std::string_view kLogical = "logical";

std::optional<network::ModelEntry> model_of(const PlatformOptions& options, Platform::Unasked unasked) {
  if (options.model) {
    const auto* const found = std::ranges::find(kModels, *options.model, &network::ModelEntry::name);
    return found != kModels.end() ? std::optional(*found) : std::nullopt;
  }
  const bool names_machine =
      options.machine || options.topology || !options.settings.empty() || !options.collectives.empty();
  return names_machine || unasked == Platform::Unasked::kTimed ? std::optional(kModels.front()) : std::nullopt;
}

}  // namespace

Description load_machine(const std::string& name) {
  const auto load = [&] { return Description::load(name); };
  std::error_code ignored;
  return std::filesystem::exists(name, ignored) ? load() : as_usage_error(load);
}

std::vector<std::string> model_names() {
  std::vector<std::string> names;
  names.reserve(kModels.size() + 1);
  for (const network::ModelEntry& entry : kModels) {
    names.emplace_back(entry.name);
  }
  names.emplace_back(kLogical);
  return names;
}

interpret::Outcome Timing::run(interpret::Session& session, const interpret::Setup& setup,
                               const std::string& label) && {
  const Model spent = std::move(model_);
  return std::visit([&](const auto& model) { return session.run(setup, *model, label); }, spent);
}

Platform::Platform(const PlatformOptions& options, Unasked unasked) : model_(model_of(options, unasked)) {
  require_timed(*this, options.machine.has_value(), "--machine");
  require_timed(*this, !options.settings.empty(), "--set");
  require_timed(*this, !options.collectives.empty(), "--collective");
  const std::optional<Int> tasks = options.tasks ? std::optional(simulated_task_count(*options.tasks)) : std::nullopt;
  if (options.machine) {
    given_ = load_machine(*options.machine);
  }
  as_usage_error([&] {
    if (options.topology) {
      given_.set_shape(*options.topology);
    }
    for (const std::string& setting : options.settings) {
      given_.set(setting);
    }
    for (const std::string& choice : options.collectives) {
      collectives_.add(choice, false);
    }
  });
  settle(tasks);
}

void Platform::settle(std::optional<Int> tasks) {
  settled_ = as_usage_error([&] { return given_.settle(tasks); });
  if (settled_.tasks > interpret::kMostTasks) {
    throw UsageError(fmt::format("{} holds {} tasks, but at most {} (2^26) can be simulated; choose fewer with -n",
                                 *settled_.description.shape, settled_.tasks, interpret::kMostTasks));
  }
}

Platform Platform::with_tasks(Int tasks) const {
  Platform other = *this;
  other.settle(tasks);
  return other;
}

Platform Platform::without_contention() const {
  Platform other = *this;
  other.model_ = *std::ranges::find(kModels, network::Model::kLogGp, &network::ModelEntry::model);
  other.given_.figures.lockstep = false;
  other.settle(tasks());
  return other;
}

std::string Platform::model_name() const {
  return std::string(!model_ ? kLogical : machine().figures.lockstep ? "lockstep" : model_->name);
}

Timing Platform::timing(std::string_view hierarchy) const {
  return Timing(model_ ? Timing::Model(network::make_network(machine(), model_->model, tasks(), collectives_))
                       : Timing::Model(std::make_unique<interpret::Ticks>(tasks(), hierarchy)));
}

void require_timed(const Platform& platform, bool is_given, std::string_view option) {
  if (is_given && !platform.is_timed()) {
    throw UsageError(fmt::format(
        "{} means nothing in logical time, which has no machine; leave it out, or choose another --model", option));
  }
}

}  // namespace parlance::cli
