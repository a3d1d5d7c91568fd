#include "backends/registry/registry.h"

#include <array>
#include <string>

#include "backends/cpp/cpp_backend.h"
#include "backends/interpret/command/interpret_backend.h"
#include "backends/stats/stats_backend.h"
#include "runtime/values/error.h"

namespace parlance::backends {
namespace {

// A table rather than self-registration: linkers drop unreferenced objects from static libraries.
constexpr std::array kBackends{
    BackendEntry{"c_mpi", "C++ with MPI", [] { return cpp::make_backend(cpp::kMpi); }},
    BackendEntry{"c_udgram", "C++ with TCP or Unix-domain sockets", [] { return cpp::make_backend(cpp::kSockets); }},
    BackendEntry{"c_seq", "C++ for one task, without communication",
                 [] { return cpp::make_backend(cpp::kSequential); }},
    BackendEntry{"interpret", "runs all tasks at once, in logical time", interpret::make_backend},
    BackendEntry{"stats", "counts messages, bytes and events", stats::make_backend},
};

}  // namespace

std::span<const BackendEntry> all_backends() { return kBackends; }

std::unique_ptr<Backend> make_backend(std::string_view name) {
  std::string names;
  for (const BackendEntry& entry : kBackends) {
    if (entry.name == name) {
      return entry.make();
    }
    names.append(names.empty() ? "" : ", ").append(entry.name);
  }
  if (name == "libsea_ast") {
    throw Error("Parlance has no libsea_ast backend, since its viewer is no longer maintained; use one of " + names);
  }
  throw Error("unknown backend \"" + std::string(name) + "\"; the backends are " + names);
}

}  // namespace parlance::backends
