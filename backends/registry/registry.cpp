#include "backends/registry/registry.h"

#include <array>
#include <string>

#include "backends/cpp/cpp_backend.h"
#include "backends/diagram/formats/latex_vis/latex_vis_backend.h"
#include "backends/interpret/command/interpret_backend.h"
#include "backends/stats/stats_backend.h"
#include "backends/syntax_tree/dot_backend.h"
#include "backends/trace/trace_backends.h"
#include "runtime/values/error.h"

namespace parlance::backends {
namespace {

using Arguments = std::vector<std::string>;

template <const cpp::Target& kTarget>
std::unique_ptr<Backend> make_target(const Arguments& /*arguments*/) {
  return cpp::make_backend({.target = &kTarget});
}

template <const cpp::Wrapper& kWrapper>
std::unique_ptr<Backend> make_wrapper(const Arguments& arguments) {
  return cpp::make_backend(cpp::read_stack(kWrapper, arguments));
}

// A table rather than self-registration: linkers drop unreferenced objects from static libraries.
constexpr std::array kBackends{
    BackendEntry{"c_mpi", "C++ with MPI", make_target<cpp::kMpi>},
    BackendEntry{"c_udgram", "C++ with TCP or Unix-domain sockets", make_target<cpp::kSockets>},
    BackendEntry{"c_seq", "C++ for one task, without communication", make_target<cpp::kSequential>},
    BackendEntry{"c_trace", "one of those, printing each event", make_wrapper<cpp::kTrace>},
    BackendEntry{"c_profile", "one of those, timing each type of event", make_wrapper<cpp::kProfile>},
    BackendEntry{"interpret", "runs all tasks at once, in logical time",
                 [](const Arguments&) { return interpret::make_backend(); }},
    BackendEntry{"stats", "counts messages, bytes and events", [](const Arguments&) { return stats::make_backend(); }},
    BackendEntry{"paraver", "writes a trace for Paraver",
                 [](const Arguments&) { return trace::make_paraver_backend(); }},
    BackendEntry{"picl", "writes a PICL trace", [](const Arguments&) { return trace::make_picl_backend(); }},
    BackendEntry{"latex_vis", "draws a space-time diagram with LaTeX",
                 [](const Arguments&) { return diagram::make_latex_vis_backend(); }},
    BackendEntry{"dot_ast", "draws the syntax tree with Graphviz",
                 [](const Arguments&) { return syntax_tree::make_backend(); }},
};

}  // namespace

std::span<const BackendEntry> all_backends() { return kBackends; }

std::unique_ptr<Backend> make_backend(std::string_view name, const Arguments& arguments) {
  std::string names;
  for (const BackendEntry& entry : kBackends) {
    if (entry.name == name) {
      return entry.make(arguments);
    }
    names.append(names.empty() ? "" : ", ").append(entry.name);
  }
  if (name == "libsea_ast") {
    throw Error("Parlance has no libsea_ast backend, since its viewer is no longer maintained; use one of " + names);
  }
  throw Error("unknown backend \"" + std::string(name) + "\"; the backends are " + names);
}

}  // namespace parlance::backends
