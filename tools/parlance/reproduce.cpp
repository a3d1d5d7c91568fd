#include "tools/parlance/subcommand.h"

namespace parlance::cli {

Runner declare_reproduce(Subcommand& /*command*/) {
  return []() -> int { throw Error("reproduce is not built yet"); };
}

}  // namespace parlance::cli
