#include "support/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <tuple>

#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::support {

namespace fs = std::filesystem;

void take_permissions(int descriptor, const struct stat& model) {
  // Only root can keep another's ownership, but anybody may keep a group that they are in.
  if (::fchown(descriptor, model.st_uid, model.st_gid) != 0) {
    std::ignore = ::fchown(descriptor, static_cast<uid_t>(-1), model.st_gid);
  }
  // A file system that has no permissions may refuse.
  ::fchmod(descriptor, model.st_mode & ALLPERMS);
}

void write_file(const fs::path& path, std::string_view bytes, FileKind kind) {
  std::error_code ignored;
  // A device or a pipe is written as it is, and a link keeps pointing at its file.
  const bool in_place = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
  const fs::path target = !in_place && fs::exists(path, ignored) ? fs::canonical(path, ignored) : path;
  const fs::path draft = in_place ? path : target.parent_path() / (".parlance-" + std::to_string(::getpid()) + ".tmp");

  struct stat earlier{};
  const bool inherits = !in_place && kind == FileKind::kData && ::stat(target.c_str(), &earlier) == 0;
  // The draft of a private file is never open to others.
  const mode_t mode = inherits ? 0600 : kind == FileKind::kExecutable ? 0777 : 0666;
  const int file = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
  int failure = file >= 0 && values::write_whole(file, bytes) ? 0 : errno;
  if (failure == 0 && inherits) {
    take_permissions(file, earlier);
  }
  if (file >= 0 && ::close(file) != 0 && failure == 0) {
    failure = errno;
  }
  if (failure == 0 && !in_place && std::rename(draft.c_str(), target.c_str()) != 0) {
    failure = errno;
  }
  if (failure != 0) {
    if (!in_place) {
      fs::remove(draft, ignored);
    }
    throw Error("cannot write " + path.string() + ": " + std::strerror(failure));
  }
}

void copy_file(const fs::path& from, const fs::path& to, FileKind kind) {
  write_file(to, values::read_file(from, std::numeric_limits<std::size_t>::max()), kind);
}

void check_writable(const fs::path& path) {
  std::error_code ignored;
  const bool is_device = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
  if (fs::is_directory(path, ignored) || ::access((is_device ? path : path.parent_path() / ".").c_str(), W_OK) != 0) {
    throw Error("cannot write " + path.string() + ": " +
                std::strerror(fs::is_directory(path, ignored) ? EISDIR : errno));
  }
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) {
    throw Error("cannot create the folder " + path.string() + ": " + error.message());
  }
}

void write_standard_output(std::string_view text) {
  if (!values::write_whole(STDOUT_FILENO, text)) {
    throw Error(std::string("cannot write to standard output: ") + std::strerror(errno));
  }
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  const char* variable = std::getenv("TMPDIR");
  const fs::path base = !parent.empty() ? parent : variable != nullptr && *variable != '\0' ? variable : "/tmp";
  std::string name = fs::absolute(base / "parlance-XXXXXX");
  if (::mkdtemp(name.data()) == nullptr) {
    throw Error("cannot create a temporary folder in " + base.string() + ": " + std::strerror(errno));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace parlance::support
