#include "support/terminal.h"

#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace parlance::support {

bool errors_go_to_terminal() {
  static const bool answer = [] {
    const char* terminal = std::getenv("TERM");
    return ::isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
  }();
  return answer;
}

bool errors_take_colour() { return errors_go_to_terminal() && std::getenv("NO_COLOR") == nullptr; }

}  // namespace parlance::support
