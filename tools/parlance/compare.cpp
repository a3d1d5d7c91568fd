#include "tools/parlance/subcommand.h"

namespace parlance::cli {

Runner declare_compare(Subcommand& /*command*/) {
  return []() -> int { throw Error("compare is not built yet"); };
}

}  // namespace parlance::cli
