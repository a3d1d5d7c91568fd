// What `parlance studio` becomes, and its workers. It is an executable of its own because cpp-httplib loads OpenSSL,
// which no other command should need or wait for.

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "runtime/values/text.h"
#include "support/secret.h"
#include "tools/common/main_guard.h"
#include "tools/studio/files/program_file.h"
#include "tools/studio/pool/pool.h"
#include "tools/studio/server/browser.h"
#include "tools/studio/server/http.h"
#include "tools/studio/server/page.h"
#include "tools/studio/worker/worker.h"

namespace parlance::studio {
namespace {

/// Blocks them in this thread and in all that it starts.
sigset_t hold_ending_signals() {
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGINT);
  ::sigaddset(&signals, SIGTERM);
  if (struct sigaction hangup{}; ::sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
    ::sigaddset(&signals, SIGHUP);
  }
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void announce(const Router& router, int port, bool opens_browser, const std::filesystem::path& private_folder) {
  const std::string address = fmt::format("http://127.0.0.1:{}/#token={}", port, router.token);
  support::write_standard_output(address + "\n");
  std::string advice =
      fmt::format("The studio serves {} at that address until Ctrl-C.\n", router.folder.root().string());
  try {
    if (opens_browser) {
      open_browser(address, private_folder);
    }
  } catch (const Error& error) {
    advice +=
        fmt::format("No browser was opened: {0}. From another machine, first run: ssh -L {1}:127.0.0.1:{1} HOST\n",
                    error.what(), port);
  }
  values::write_whole(STDERR_FILENO, advice);
}

[[noreturn]] void serve(int port, bool opens_browser, const std::optional<std::string>& program) {
  const Folder folder(std::filesystem::current_path());
  const Start start = program ? start_with(*program, folder) : Start();
  const sigset_t ending_signals = hold_ending_signals();
  Pool pool(folder.root());
  const Router router{.token = support::new_secret(),
                      .folder = folder,
                      .start = start,
                      .page_file = page_file,
                      .work = [&](std::string_view route, const std::string& body) { return pool.answer(route, body); },
                      .stop_run = [&] { pool.stop_run(); }};
  HttpServer server(router, port);
  announce(router, server.port(), opens_browser, pool.scratch_folder());

  std::atomic<int> status = 0;
  std::thread([&] {
    server.serve();
    tools::print_error("parlance", "the studio can no longer take connections");
    status = 1;
    ::kill(::getpid(), SIGTERM);
  }).detach();
  int signal = 0;
  ::sigwait(&ending_signals, &signal);
  pool.close();
  const auto no_more_saves = hold_saves();
  // The server's threads may be waiting on idle connections, and nothing of theirs needs saving.
  std::_Exit(status);
}

}  // namespace
}  // namespace parlance::studio

int main(int argc, char** argv) {
  using namespace parlance;
  using namespace parlance::studio;
  const std::vector<std::string> words(argv + 1, argv + argc);
  return tools::guard_main("parlance", [&] {
    if (words.size() == 3 && (words[0] == kEvaluatorRole || words[0] == kRunnerRole)) {
      serve_as_worker(words[0], words[1], words[2]);
      return 0;
    }
    if (words.size() < 3 || words.size() > 4 || words[0] != "server") {
      throw Error("this is a part of parlance studio; run that");
    }
    serve(std::stoi(words[1]), words[2] == "open", words.size() == 4 ? std::optional(words[3]) : std::nullopt);
  });
}
