#include "tools/studio/files/folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <deque>

#include "runtime/values/text.h"
#include "support/files.h"
#include "support/secret.h"
#include "tools/studio/exchange.h"

namespace parlance::studio {
namespace {

namespace fs = std::filesystem;
using support::Descriptor;

constexpr std::string_view kExtension = ".ncptl";

[[noreturn]] void fail(const char* action, const fs::path& path, int cause) {
  throw Failure(cause == ENOENT ? Reason::kMissing : Reason::kFailed,
                fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(cause)));
}

void check_regular(const struct stat& facts, const fs::path& path) {
  if (!S_ISREG(facts.st_mode)) {
    throw Failure(Reason::kForbidden, path.string() + " is not a regular file");
  }
}

/// Absent if there is no such file.
std::optional<struct stat> regular_file(const Descriptor& parent, const fs::path& path, const char* action) {
  struct stat facts{};
  if (::fstatat(parent.get(), path.filename().c_str(), &facts, AT_SYMLINK_NOFOLLOW) != 0) {
    if (errno == ENOENT) {
      return std::nullopt;
    }
    fail(action, path, errno);
  }
  check_regular(facts, path);
  return facts;
}

}  // namespace

Folder::Folder(const fs::path& root) : root_(fs::canonical(root)) {}

fs::path Folder::resolve(const std::string& path) const {
  if (path.empty() || path.size() >= PATH_MAX || path.find('\0') != std::string::npos) {
    throw Failure(Reason::kInvalid, "that is not a file's name");
  }
  std::error_code error;
  // Twice, since the first stops following links at a folder that does not exist, as in absent/../link.
  fs::path resolved = fs::weakly_canonical(fs::weakly_canonical(root_ / path, error), error).lexically_relative(root_);
  // One message for both, which thus tells nothing of what is outside.
  if (error || resolved.empty() || *resolved.begin() == "..") {
    throw Failure(Reason::kForbidden,
                  fmt::format("{} is not inside {}, the folder in which the studio was started", path, root_.string()));
  }
  return resolved;
}

fs::path Folder::resolve_program(const std::string& path) const {
  fs::path resolved = resolve(path);
  if (fs::path(path).extension() != kExtension || resolved.extension() != kExtension) {
    throw Failure(Reason::kForbidden, fmt::format("the studio opens and saves only {} files, not {}", kExtension,
                                                  resolved.extension() != kExtension ? resolved.string() : path));
  }
  return resolved;
}

/// Follows no link, so one that has appeared since the path was resolved leads nowhere. Closed if a folder is missing.
Descriptor Folder::open_parent(const fs::path& resolved) const {
  constexpr int kFlags = O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
  Descriptor folder(::open(root_.c_str(), kFlags));
  for (const fs::path& name : resolved.parent_path()) {
    const int inner = folder.is_open() ? ::openat(folder.get(), name.c_str(), kFlags) : -1;
    if (folder.is_open() && inner < 0 && errno != ENOENT) {
      fail("reach", resolved, errno);
    }
    folder = Descriptor(inner);
  }
  return folder;
}

std::optional<std::string> Folder::read(const fs::path& resolved, std::size_t limit) const {
  const Descriptor parent = open_parent(resolved);
  if (!parent.is_open() || !regular_file(parent, resolved, "read")) {
    return std::nullopt;
  }
  const Descriptor file(
      ::openat(parent.get(), resolved.filename().c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat facts{};
  if (!file.is_open() || ::fstat(file.get(), &facts) != 0) {
    fail("read", resolved, errno);
  }
  check_regular(facts, resolved);
  if (static_cast<std::size_t>(facts.st_size) > limit) {
    throw Failure(Reason::kTooLarge,
                  fmt::format("{} is larger than the studio's limit of {} MiB", resolved.string(), limit >> 20));
  }
  return values::read_descriptor(file.get(), resolved, limit);
}

void Folder::write(const fs::path& resolved, std::string_view bytes) const {
  const Descriptor parent = open_parent(resolved);
  if (!parent.is_open()) {
    throw Failure(Reason::kMissing, "there is no folder called " + resolved.parent_path().string());
  }
  const std::string name = resolved.filename();
  const std::optional<struct stat> earlier = regular_file(parent, resolved, "write");
  // Renaming would replace a file that the user has protected.
  if (earlier && ::faccessat(parent.get(), name.c_str(), W_OK, 0) != 0) {
    fail("write", resolved, errno);
  }
  const std::string draft = fmt::format(".parlance-{}.tmp", support::new_secret().substr(0, 16));
  const Descriptor file(
      ::openat(parent.get(), draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, earlier ? 0600 : 0666));
  if (file.is_open() && earlier) {
    support::take_permissions(file.get(), *earlier);
  }
  if (!file.is_open() || !values::write_whole(file.get(), bytes) || ::fsync(file.get()) != 0 ||
      ::renameat(parent.get(), draft.c_str(), parent.get(), name.c_str()) != 0) {
    const int cause = errno;
    ::unlinkat(parent.get(), draft.c_str(), 0);
    fail("write", resolved, cause);
  }
}

std::vector<std::string> Folder::programs() const {
  constexpr std::size_t kMostPrograms = 2000;
  constexpr std::size_t kMostEntries = 100'000;
  const auto is_program = [&](const fs::path& path) {
    try {
      std::error_code ignored;
      return path.extension() == kExtension && fs::is_regular_file(root_ / resolve_program(path), ignored);
    } catch (const Failure&) {
      return false;
    }
  };
  std::vector<std::string> paths;
  std::size_t entries = 0;
  const auto has_room = [&] { return entries < kMostEntries && paths.size() < kMostPrograms; };
  for (std::deque<fs::path> folders{""}; !folders.empty() && has_room(); folders.pop_front()) {
    std::error_code error;
    for (fs::directory_iterator entry(root_ / folders.front(), error), end; !error && entry != end && has_room();
         entry.increment(error), ++entries) {
      const fs::path name = entry->path().filename();
      if (name.native().starts_with('.')) {
        continue;
      }
      if (std::error_code ignored; !entry->is_symlink(ignored) && entry->is_directory(ignored)) {
        folders.push_back(folders.front() / name);
      } else if (is_program(folders.front() / name)) {
        paths.push_back(folders.front() / name);
      }
    }
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace parlance::studio
