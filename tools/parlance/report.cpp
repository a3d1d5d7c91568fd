#include "tools/parlance/subcommand.h"

namespace parlance::cli {

Runner declare_report(Subcommand& /*command*/) {
  return []() -> int { throw Error("report is not built yet"); };
}

}  // namespace parlance::cli
