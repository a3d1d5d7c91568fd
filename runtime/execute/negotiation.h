#pragma once

// What the processors settle among themselves between planning and running. All of them call each function.

#include <optional>
#include <string>
#include <vector>

#include "runtime/execute/transport.h"
#include "runtime/plan/recorder.h"

namespace parlance::execute {

/// Numbers the tags that cannot pass unchanged downward from the top, alike on all processors.
/// Throws Error, on all of them, if there are too many.
[[nodiscard]] std::vector<std::int32_t> number_tags(Transport& transport, const std::vector<std::string>& tags);

/// Every processor's cuts, ascending.
[[nodiscard]] std::vector<plan::Step> pool_cuts(Transport& transport, const std::vector<plan::Step>& cuts);

[[nodiscard]] plan::Traffic total_traffic(Transport& transport, const plan::Traffic& traffic);

[[nodiscard]] bool is_same_everywhere(Transport& transport, std::uint64_t value);

/// Each processor's host. They are numbered from 0 in the order of their lowest processors.
[[nodiscard]] std::vector<std::int32_t> number_nodes(Transport& transport);

struct HostLoad {
  Int tasks = 0;
  Int bytes = 0;                        ///< that its tasks need between them
  std::optional<std::string> crowding;  ///< a warning, if its tasks cannot each have a core
};

[[nodiscard]] HostLoad weigh_host(Transport& transport, Int bytes);

/// The warning for tasks that may run on these sets of cores.
[[nodiscard]] std::optional<std::string> crowding_of(const std::vector<std::vector<int>>& cores_of_tasks);

}  // namespace parlance::execute
