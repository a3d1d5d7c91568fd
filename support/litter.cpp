#include "support/litter.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstddef>
#include <string_view>

namespace parlance::support {
namespace {

constexpr std::array kEndingSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU};

sigset_t ending_signals() {
  sigset_t signals;
  ::sigemptyset(&signals);
  for (const int signal : kEndingSignals) {
    ::sigaddset(&signals, signal);
  }
  return signals;
}

/// Only system calls, since a signal handler may not allocate. Links are not followed.
bool remove_tree(int parent, const char* name) {
  if (::unlinkat(parent, name, 0) == 0) {
    return true;
  }
  const int folder = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (folder < 0) {
    return false;
  }
  // A listing may skip entries while others are removed.
  for (bool has_removed = true; has_removed; ::lseek(folder, 0, SEEK_SET)) {
    has_removed = false;
    alignas(dirent64) std::array<char, 2048> block;
    for (ssize_t size = 0; (size = ::getdents64(folder, block.data(), block.size())) > 0;) {
      for (ssize_t at = 0; at < size;) {
        const auto* entry = reinterpret_cast<const dirent64*>(block.data() + at);
        const char* const child = block.data() + at + offsetof(dirent64, d_name);
        if (std::string_view(child) != "." && std::string_view(child) != ".." && remove_tree(folder, child)) {
          has_removed = true;
        }
        at += entry->d_reclen;
      }
    }
  }
  ::close(folder);
  return ::unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

}  // namespace

/// Slots are reused and never freed, so a handler on any thread can walk their list.
struct Litter::Slot {
  static constexpr pid_t kFree = 0;
  static constexpr pid_t kBeingFilled = -1;
  static inline std::atomic<Slot*> first = nullptr;

  static Slot* take() {
    for (Slot* slot = first; slot != nullptr; slot = slot->next) {
      if (pid_t expected = kFree; slot->owner.compare_exchange_strong(expected, kBeingFilled)) {
        return slot;
      }
    }
    auto* const slot = new Slot{.next = first};
    while (!first.compare_exchange_weak(slot->next, slot)) {
    }
    return slot;
  }

  Slot* next = nullptr;
  std::atomic<pid_t> owner = kBeingFilled;  ///< a forked child must leave its parent's alone
  std::array<char, PATH_MAX> path{};
};

void remove_litter_on_signals() {
  struct sigaction action{};
  action.sa_mask = ending_signals();
  action.sa_handler = [](int signal) {
    for (const Litter::Slot* slot = Litter::Slot::first; slot != nullptr; slot = slot->next) {
      if (slot->owner == ::getpid()) {
        remove_tree(AT_FDCWD, slot->path.data());
      }
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  };
  for (const int signal : kEndingSignals) {
    if (struct sigaction earlier{}; ::sigaction(signal, nullptr, &earlier) == 0 && earlier.sa_handler == SIG_DFL) {
      ::sigaction(signal, &action, nullptr);
    }
  }
}

Litter::Litter(const std::function<std::filesystem::path()>& create) {
  uninterrupted([&] {
    path_ = create();
    slot_ = Slot::take();
    // The kernel has taken the path, so it fits.
    slot_->path[path_.native().copy(slot_->path.data(), PATH_MAX - 1)] = '\0';
    slot_->owner = ::getpid();
  });
}

Litter::~Litter() {
  if (slot_ != nullptr) {
    remove_tree(AT_FDCWD, path_.c_str());
    release();
  }
}

void Litter::release() {
  slot_->owner = Slot::kFree;
  slot_ = nullptr;
}

void uninterrupted(const std::function<void()>& steps) {
  struct Mask {
    sigset_t earlier{};
    ~Mask() { ::pthread_sigmask(SIG_SETMASK, &earlier, nullptr); }
  } mask;
  const sigset_t signals = ending_signals();
  ::pthread_sigmask(SIG_BLOCK, &signals, &mask.earlier);
  steps();
}

}  // namespace parlance::support
