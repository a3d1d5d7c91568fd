#include "tools/parlance/backend_choice.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/cpp/embedded_c.h"
#include "runtime/collectives/algorithms.h"
#include "tools/parlance/launcher.h"
#include "tools/parlance/sockets_launch.h"

namespace parlance::cli {
namespace {

namespace cpp = backends::cpp;

std::optional<std::string> first_mpi_option(const CompiledOptions& options) {
  if (options.synchronous_sends) {
    return "--ssend";
  }
  return options.reduction_operator ? std::optional<std::string>("--reduce") : std::nullopt;
}

const cpp::Target& sockets_unless_refused(const CompiledOptions& options) {
  if (const auto option = first_mpi_option(options)) {
    throw UsageError(*option + " is for --backend mpi, not sockets");
  }
  return cpp::kSockets;
}

bool includes_own_header(const ir::Program& program) {
  return std::ranges::any_of(program.declarations, [](const ir::Declaration& declaration) {
    std::string code = declaration.text;
    std::erase_if(code, [](char c) { return c == ' ' || c == '\t'; });
    return code.find("#include\"") != std::string::npos;
  });
}

/// What asks for MPI when `--backend` is not given, if anything does.
std::optional<std::string> reason_for_mpi(const RunOptions& options, const ir::Program* program) {
  const bool has_socket_option = first_socket_option(options.sockets).has_value();
  if (auto option = first_mpi_option(options)) {
    return option;
  }
  if (program != nullptr && cpp::embeds_mpi(*program)) {
    return "the program's embedded code";
  }
  if (program != nullptr && !has_socket_option && includes_own_header(*program)) {
    return "a header that may use MPI";
  }
  if (options.launcher) {
    return has_socket_option ? std::nullopt : std::optional<std::string>("--launcher");
  }
  // Sockets would stay on this host, and measure its loopback instead of the network that was allocated.
  if (is_in_allocation() && !options.sockets.hosts) {
    return "this batch allocation";
  }
  return std::nullopt;
}

void check_collectives(const RunOptions& options, const cpp::Target& target) {
  collectives::Choices choices;
  for (const std::string& text : options.collectives) {
    as_usage_error([&] { choices.add(text, target.uses_mpi); });
  }
}

}  // namespace

const cpp::Target& target_to_build(const BuildOptions& options) {
  return options.backend == "sockets" ? sockets_unless_refused(options) : cpp::kMpi;
}

const cpp::Target& target_to_run(const RunOptions& options, const ir::Program* program) {
  const auto reason = options.backend ? std::nullopt : reason_for_mpi(options, program);
  if (options.backend != "mpi" && !reason) {
    check_socket_options(options);
    // Until the program has been read, its embedded code may yet ask for MPI.
    check_collectives(options, program == nullptr && !options.backend ? cpp::kMpi : cpp::kSockets);
    return sockets_unless_refused(options);
  }
  if (const auto option = first_socket_option(options.sockets)) {
    throw UsageError(reason ? fmt::format("{} is for --backend sockets, but {} asks for MPI", *option, *reason)
                            : *option + " is for --backend sockets, not mpi");
  }
  check_collectives(options, cpp::kMpi);
  return cpp::kMpi;
}

std::string backend_name(const cpp::Target& target) { return std::string(target.transport); }

cpp::Stack stack_of(const cpp::Target& target, const CompiledOptions& options) {
  cpp::Stack stack{.target = &target};
  if (options.trace) {
    stack.wrappers.push_back(&cpp::kTrace);
  }
  if (options.profile) {
    stack.wrappers.push_back(&cpp::kProfile);
  }
  return stack;
}

support::Words mpi_arguments(const CompiledOptions& options) {
  support::Words words;
  if (options.synchronous_sends) {
    words.emplace_back("--ssend");
  }
  if (options.reduction_operator.value_or("MPI_SUM") != "MPI_SUM") {
    words.push_back("--reduce=" + *options.reduction_operator);
  }
  return words;
}

}  // namespace parlance::cli
