#include <fmt/core.h>

#include "backends/network/machine/description.h"
#include "support/files.h"
#include "tools/parlance/commands.h"
#include "tools/parlance/platform.h"

namespace parlance::cli {
namespace {

std::string list_of_presets() {
  std::string text;
  for (const network::Description& preset : network::presets()) {
    text += fmt::format("{:<15}{:<26}{}\n", preset.name, preset.shape.value_or("(a torus to fit)"), preset.summary);
  }
  return text +
         "\nNone was checked against hardware, and most figures are assumed. `parlance machines NAME` says which.\n";
}

}  // namespace

int machines(const MachinesOptions& options) {
  support::write_standard_output(options.name ? load_machine(*options.name).file_text() : list_of_presets());
  return kSuccess;
}

}  // namespace parlance::cli
