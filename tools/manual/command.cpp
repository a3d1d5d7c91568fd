#include "tools/manual/command.h"

namespace parlance::manual {

Paths paths_named_by(const std::string& placeholder) {
  if (placeholder == "DIR") {
    return Paths::kFolders;
  }
  return placeholder.find("FILE") != std::string::npos ? Paths::kFiles : Paths::kNone;
}

}  // namespace parlance::manual
