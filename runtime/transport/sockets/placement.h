#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/transport/sockets/control.h"

namespace parlance::transport::sockets {

/// Where the tasks are, and what follows from that for this one.
struct Placement {
  /// By task. Equal for those that can share a Unix socket: one kernel, one network namespace, one name in --hosts.
  std::vector<std::string> places;
  std::optional<std::string> crowding;  ///< there if the tasks of this machine cannot each have a core
  std::optional<int> own_cpu;           ///< one that no other task is given
};

/// All tasks call this together.
[[nodiscard]] Placement find_placement(Control& control, const Settings& settings);

/// Moves this thread there without binding it. Tasks that wake each other are otherwise left on one core for a while,
/// and binding would pile separate jobs onto the first cores.
void move_to_cpu(int cpu);

}  // namespace parlance::transport::sockets
