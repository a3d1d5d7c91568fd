#include "tools/common/main_guard.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "runtime/values/error.h"
#include "runtime/values/text.h"
#include "support/litter.h"
#include "support/process.h"

namespace parlance::tools {

void print_error(std::string_view command, std::string_view message) {
  values::write_whole(STDERR_FILENO, fmt::format("{}: error: {}\n", command, message));
}

int guard_main(std::string_view command, const std::function<int()>& main) {
  // A failed write is then reported with its cause, and temporary files are removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  support::remove_litter_on_signals();
  try {
    return main();
  } catch (const Error& error) {
    print_error(command, error.what());
    return support::status_after(error);
  } catch (const std::filesystem::filesystem_error& error) {
    print_error(command, error.path1().string() + ": " + error.code().message());
  } catch (const std::bad_alloc&) {
    print_error(command, "out of memory");
  } catch (const std::exception& error) {
    print_error(command, std::string("a bug in Parlance, not in your program: ") + error.what());
  }
  return 1;
}

}  // namespace parlance::tools
