#include "tools/studio/worker/warnings.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <sstream>

#include "runtime/values/error.h"

namespace parlance::studio {

Warnings::Warnings()
    : printed_(::memfd_create("warnings", MFD_CLOEXEC)), earlier_(::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
  if (!printed_.is_open() || !earlier_.is_open() || ::dup2(printed_.get(), STDERR_FILENO) < 0) {
    throw Error(std::string("cannot collect warnings: ") + std::strerror(errno));
  }
}

Warnings::~Warnings() { ::dup2(earlier_.get(), STDERR_FILENO); }

std::vector<std::string> Warnings::texts() const {
  constexpr std::size_t kMostBytes = 16'384;
  constexpr std::string_view kMark = "warning: ";
  std::string bytes(kMostBytes, '\0');
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(0, ::pread(printed_.get(), bytes.data(), bytes.size(), 0))));
  std::vector<std::string> texts;
  std::istringstream lines(bytes);
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t mark = line.find(kMark); mark != std::string::npos) {
      line.erase(0, mark + kMark.size());
    }
    if (std::ranges::count(texts, line) == 0) {
      texts.push_back(line);
    }
  }
  return texts;
}

}  // namespace parlance::studio
