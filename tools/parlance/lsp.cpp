#include <memory>

#include "tools/lsp/server.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {

Runner declare_lsp(Subcommand& command) {
  const auto is_stdio = std::make_shared<bool>();
  command.flag("--stdio", *is_stdio, "Has no effect; some editors pass it");
  command.footer("An editor starts this, and talks to it on standard input and output. See docs/editors.md.");
  return [is_stdio] { return lsp::serve(); };
}

}  // namespace parlance::cli
