#include "tools/parlance/platform_report.h"

#include <fmt/format.h>

#include <array>
#include <map>

#include "backends/explain/text_layout.h"

namespace parlance::cli {
namespace {

using Figure = network::Description::Entry;

constexpr std::array kLeftOut{"adaptive routing", "finite buffers", "memory contention", "noise",
                              "collective hardware"};
constexpr std::string_view kShapeKey = "shape";

std::vector<std::string> assumed_keys(const Platform& platform) {
  std::vector<std::string> keys;
  for (const Figure& figure : platform.description().entries()) {
    if (figure.is_assumed) {
      keys.push_back(figure.key);
    }
  }
  return keys;
}

/// Algorithms by kind, where the user has named one.
std::map<std::string, std::string> chosen_collectives(const Platform& platform) {
  std::map<std::string, std::string> chosen;
  for (std::size_t index = 0; index < collectives::kKinds; ++index) {
    const auto kind = static_cast<collectives::Kind>(index);
    if (const auto& choice = platform.collectives().of(kind)) {
      chosen.emplace(name_of(kind), name_of(*choice));
    }
  }
  return chosen;
}

std::string collectives_text(const Platform& platform) {
  std::string text;
  for (const auto& [kind, algorithm] : chosen_collectives(platform)) {
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", kind, algorithm);
  }
  return text;
}

std::string model_text(const Platform& platform) {
  const network::ModelEntry& model = platform.chosen_model();
  return platform.machine().figures.lockstep
             ? fmt::format("lockstep, which on this machine replaces {} (--set lockstep=false)", model.name)
             : fmt::format("{}: {}", model.name, model.summary);
}

}  // namespace

void describe(const Platform& platform, Json& document) {
  document["model"] = platform.model_name();
  if (!platform.is_timed()) {
    return;
  }
  if (platform.machine().figures.lockstep) {
    document["replaced_model"] = platform.chosen_model().name;
  }
  document["machine"] = platform.description().name;
  document["topology"] = platform.machine().topology->shape();
  for (const Figure& figure : platform.description().entries()) {
    if (figure.key != kShapeKey) {
      document["figures"][figure.key] = figure.value;
    }
  }
  document["assumed"] = assumed_keys(platform);
  document["collectives"] = chosen_collectives(platform);
  document["left_out"] = kLeftOut;
}

std::string platform_text(const Platform& platform, const std::string& shape) {
  const Int sharing = platform.machine().figures.tasks_per_node;
  const std::string chosen = collectives_text(platform);
  return fmt::format("  Machine:     {}\n  Topology:    {}{}\n  Model:       {}\n{}", platform.description().name,
                     shape, sharing > 1 ? fmt::format(", with {} tasks on a node", sharing) : "", model_text(platform),
                     chosen.empty() ? "" : fmt::format("  Collectives: {}\n", chosen));
}

std::string caveats_text(const Platform& platform) {
  const std::vector<std::string> assumed = assumed_keys(platform);
  return (assumed.empty() ? "" : explain::paragraph(fmt::format("Assumed figures: {}.", fmt::join(assumed, ", ")))) +
         explain::paragraph(fmt::format("The models have no {} or {}.",
                                        fmt::join(kLeftOut.begin(), kLeftOut.end() - 1, ", "), kLeftOut.back()));
}

log::Entries log_entries(const Platform& platform) {
  const std::string shape = platform.machine().topology->shape();
  const std::string chosen = collectives_text(platform);
  log::Entries entries{{"Simulated", "yes; times are predicted microseconds, not measurements"},
                       {"Simulated machine", platform.description().name},
                       {"Simulated topology", shape},
                       {"Simulation model", platform.model_name()},
                       {"Simulation leaves out", fmt::format("{}", fmt::join(kLeftOut, ", "))}};
  std::string options =
      fmt::format("--tasks {} --topology {} --model {}", platform.tasks(), shape, platform.chosen_model().name);
  for (const Figure& figure : platform.description().entries()) {
    if (figure.key != kShapeKey) {
      entries.push_back({"Simulated " + figure.key, figure.value});
      options += fmt::format(" --set {}={}", figure.key, figure.value);
    }
  }
  const std::vector<std::string> assumed = assumed_keys(platform);
  entries.push_back({"Assumed figures", assumed.empty() ? "none" : fmt::format("{}", fmt::join(assumed, ", "))});
  entries.push_back({"Simulated collectives", chosen.empty() ? "the defaults" : chosen});
  entries.push_back({"Simulation options", options + (chosen.empty() ? "" : " --collective " + chosen)});
  return entries;
}

}  // namespace parlance::cli
