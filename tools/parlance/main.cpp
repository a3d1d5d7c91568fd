#include "tools/common/main_guard.h"
#include "tools/manual/write.h"
#include "tools/parlance/manual.h"
#include "tools/parlance/parser.h"

namespace parlance::cli {
namespace {

int dispatch(const std::vector<std::string>& words) {
  const std::vector<Subcommand> commands = all_subcommands();
  if (manual::is_wanted(words)) {
    manual::write(describe(commands), words);
    return kSuccess;
  }
  const Subcommand* chosen = parse(commands, words);
  return chosen != nullptr ? chosen->run() : kSuccess;
}

}  // namespace
}  // namespace parlance::cli

int main(int argc, char** argv) {
  using namespace parlance;
  return tools::guard_main("parlance", [&]() -> int {
    try {
      return cli::dispatch({argv, argv + argc});
    } catch (const cli::UsageError& error) {
      tools::print_error("parlance", std::string(error.what()) + "\nSee parlance --help.");
      return cli::kWrongUsage;
    }
  });
}
