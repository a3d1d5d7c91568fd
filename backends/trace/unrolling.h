#pragma once

// One member's part in a collective, as messages between processors.

#include <functional>
#include <vector>

#include "backends/trace/exporter.h"

namespace parlance::trace {

struct Block {
  Int peer = 0;
  Int bytes = 0;
};

/// Both are posted together, and waited for together.
using RoundVisitor = std::function<void(const std::optional<Block>& sent, const std::optional<Block>& received)>;

/// By the algorithm that the machine ran, or in ticks by the default of a real run.
void for_each_round(const Event& event, const Call& call, const RoundVisitor& visit);

struct Blocks {
  std::vector<Block> sent;
  std::vector<Block> received;
};

/// What a multicast, a gather, a scatter or an exchange moves from and to the others, whatever the algorithm.
[[nodiscard]] Blocks blocks_of(const Event& event, const Call& call);

}  // namespace parlance::trace
