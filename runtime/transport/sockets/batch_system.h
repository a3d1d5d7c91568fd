#pragma once

// What another launcher has told this process through its environment.

#include <optional>
#include <string>

#include "runtime/transport/sockets/address.h"

namespace parlance::transport::sockets {

struct Allotment {
  std::string launcher;  ///< for messages
  Int rank = 0;
  Int tasks = 1;
  std::optional<Address> coordinator;
};

/// Nothing unless this process is one of several that were started together. A batch script has Slurm's variables
/// without being such a process, so outside a job step they count only if `is_expected`. Throws Error.
[[nodiscard]] std::optional<Allotment> find_allotment(bool is_expected);

/// `n08` of Slurm's `n[08-11,20],m1`.
[[nodiscard]] std::string first_host_of(std::string_view node_list);

}  // namespace parlance::transport::sockets
