#include "tools/studio/worker/worker.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "compiler/ir/compile.h"
#include "runtime/values/text.h"
#include "support/detached.h"
#include "support/examples.h"
#include "tools/studio/pool/worker_process.h"
#include "tools/studio/worker/routes.h"

namespace parlance::studio {
namespace {

/// cpp-httplib's connections are inherited, and would stay open for as long as a worker lives.
void close_inherited_descriptors() {
  std::vector<int> descriptors;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    descriptors.push_back(std::stoi(entry.path().filename()));
  }
  for (const int descriptor : descriptors) {
    if (descriptor > kWorkerSocket) {
      ::close(descriptor);
    }
  }
  ::fcntl(kWorkerSocket, F_SETFD, FD_CLOEXEC);
}

void lower_limit(int resource, rlim_t most) {
  if (rlimit limit{}; ::getrlimit(resource, &limit) == 0) {
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    ::setrlimit(resource, &limit);
  }
}

/// The parser is several times faster on a construct that it has met before.
void warm_up() {
  constexpr std::size_t kStride = 4;
  std::size_t index = 0;
  for (const auto& [name, path] : support::list_examples()) {
    if (pollfd request{kWorkerSocket, POLLIN, 0}; ::poll(&request, 1, 0) != 0) {
      return;
    }
    if (index++ % kStride == 0) {
      static_cast<void>(ir::compile(name, values::read_file(path, ir::kMaxSourceBytes)));
    }
  }
}

void become_evaluator(const std::filesystem::path& scratch) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#ifndef __SANITIZE_ADDRESS__  // which reserves terabytes
  lower_limit(RLIMIT_AS, rlim_t{2} << 30);
#endif
  lower_limit(RLIMIT_CORE, 0);
  // What a killed export leaves behind then goes with the scratch folder.
  ::setenv("TMPDIR", scratch.c_str(), 1);
  warm_up();
}

void become_runner() {
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

}  // namespace

void serve_as_worker(std::string_view role, const std::filesystem::path& folder, const std::filesystem::path& scratch) {
  ::prctl(PR_SET_NAME, "parlance-worker");
  close_inherited_descriptors();
  role == kRunnerRole ? become_runner() : become_evaluator(scratch);
  const Folder files(folder);
  for (FrameReader reader; reader.read_some(kWorkerSocket);) {
    if (const std::optional<Frame> request = reader.take()) {
      const Response response = answer_route(*find_route(request->label), request->body, {files, scratch});
      values::write_whole(kWorkerSocket, bytes_of_frame(std::to_string(response.status), response.body));
    }
  }
  // The server was killed, and cannot do this.
  if (role == kRunnerRole) {
    support::kill_descendants(::getpid());
  }
}

}  // namespace parlance::studio
