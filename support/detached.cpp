#include "support/detached.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>

#include "runtime/values/error.h"

namespace parlance::support {
namespace {

namespace fs = std::filesystem;

std::multimap<pid_t, pid_t> living_children_by_parent() {
  std::multimap<pid_t, pid_t> children;
  std::error_code error;
  for (fs::directory_iterator entry("/proc", error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.find_first_not_of("0123456789") != std::string::npos) {
      continue;
    }
    // PID (NAME) STATE PARENT, where the name may hold anything.
    std::string line;
    std::getline(std::ifstream(entry->path() / "stat"), line, '\0');
    std::istringstream rest(line.substr(line.rfind(')') + 1));
    char state = 0;
    if (pid_t parent = 0; rest >> state >> parent && state != 'Z') {
      children.emplace(parent, std::stoi(name));
    }
  }
  return children;
}

}  // namespace

pid_t start_detached(const std::string& program, std::vector<std::string> words, std::optional<int> handed_over) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  if (handed_over) {
    ::posix_spawn_file_actions_adddup2(&actions, *handed_over, 3);
  }
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, program.c_str(), &actions, &attributes, arguments.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw Error("cannot run " + words[0] + ": " + std::strerror(failure));
  }
  return child;
}

void kill_descendants(pid_t ancestor) {
  // One may fork between the listing and its end, and one that is stuck in the kernel may never go.
  constexpr int kMostRounds = 100;
  for (int round = 0; round < kMostRounds; ++round) {
    std::multimap<pid_t, pid_t> children = living_children_by_parent();
    std::vector<pid_t> family{ancestor};
    for (std::size_t i = 0; i < family.size(); ++i) {
      while (const auto child = children.extract(family[i])) {
        ::kill(child.mapped(), SIGKILL);
        family.push_back(child.mapped());
      }
    }
    if (family.size() == 1) {
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace parlance::support
