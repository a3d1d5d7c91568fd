#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "support/installation.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {
namespace {

/// Why the studio was not built; empty if it was.
constexpr const char* kLack = PARLANCE_STUDIO_LACKS;

struct StudioOptions {
  std::optional<std::string> program;
  std::optional<Int> port;
  bool stays_closed = false;
};

[[noreturn]] void become_studio(const StudioOptions& options) {
  if (options.port.value_or(0) < 0 || options.port.value_or(0) > 65535) {
    throw UsageError("--port needs a number from 1 to 65535, or 0 for any free port");
  }
  if (*kLack != '\0') {
    throw Error(std::string("this Parlance was built without the studio: ") + kLack +
                "; mend that, and build it again with cmake -DPARLANCE_STUDIO=ON");
  }
  const std::string server = support::helper_path("parlance-studio");
  ::execl(server.c_str(), server.c_str(), "server", std::to_string(options.port.value_or(0)).c_str(),
          options.stays_closed ? "closed" : "open", options.program ? options.program->c_str() : nullptr, nullptr);
  throw Error("cannot run " + server + ": " + std::strerror(errno));
}

}  // namespace

Runner declare_studio(Subcommand& command) {
  const auto options = std::make_shared<StudioOptions>();
  command.option("PROGRAM", options->program, "TEXT", "A .ncptl file in this folder, old or new, or an example's name")
      .naming(manual::Paths::kFiles)
      .suggesting(example_names);
  command.option("--port", options->port, "P", "The port of 127.0.0.1 to listen on [any free one]");
  command.flag("--no-open", options->stays_closed, "Print the address, and start no browser");
  command.footer("It opens and saves only .ncptl files under the current folder. Ctrl-C ends it.");
  return [options]() -> int { become_studio(*options); };
}

}  // namespace parlance::cli
