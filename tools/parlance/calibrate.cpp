#include "tools/parlance/subcommand.h"

namespace parlance::cli {

Runner declare_calibrate(Subcommand& /*command*/) {
  return []() -> int { throw Error("calibrate is not built yet"); };
}

}  // namespace parlance::cli
