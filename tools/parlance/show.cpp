#include "tools/parlance/subcommand.h"

namespace parlance::cli {

Runner declare_show(Subcommand& /*command*/) {
  return []() -> int { throw Error("show is not built yet"); };
}

}  // namespace parlance::cli
