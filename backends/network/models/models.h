#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "backends/interpret/network.h"
#include "backends/network/machine/machine.h"
#include "runtime/collectives/algorithms.h"

namespace parlance::network {

enum class Model : std::uint8_t { kWormhole, kMaxMin, kLogGp };

struct ModelEntry {
  Model model;
  std::string_view name;
  std::string_view summary;
};

inline constexpr std::array kModels{
    ModelEntry{Model::kWormhole, "wormhole", "messages take turns on the links of their routes"},
    ModelEntry{Model::kMaxMin, "maxmin", "messages share links as fluids"},
    ModelEntry{Model::kLogGp, "loggp", "no contention, except at the sender's ports"}};

/// A network for one run. A machine in lockstep ignores the model.
/// Throws Error if the tasks do not fit the machine, its state does not fit in memory, or its figures do not suit the
/// model.
[[nodiscard]] std::unique_ptr<interpret::Network> make_network(const Machine& machine, Model model, Int tasks,
                                                               const collectives::Choices& choices = {});

}  // namespace parlance::network
