#include "support/files.h"

#include <fcntl.h>
#include <fmt/core.h>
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

namespace {

bool is_written_in_place(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
}

fs::path make_private_folder(const fs::path& parent) {
  const char* variable = std::getenv("TMPDIR");
  const fs::path base = !parent.empty() ? parent : variable != nullptr && *variable != '\0' ? variable : "/tmp";
  std::string name = fs::absolute(base / (parent.empty() ? "parlance-" : kDraftPrefix)).concat("XXXXXX");
  if (::mkdtemp(name.data()) == nullptr) {
    throw Error("cannot create a temporary folder in " + base.string() + ": " + std::strerror(errno));
  }
  return name;
}

}  // namespace

void take_permissions(int descriptor, const struct stat& model) {
  // Only root can keep another's ownership, but anybody may keep a group that they are in.
  if (::fchown(descriptor, model.st_uid, model.st_gid) != 0) {
    std::ignore = ::fchown(descriptor, static_cast<uid_t>(-1), model.st_gid);
  }
  // A file system that has no permissions may refuse.
  ::fchmod(descriptor, model.st_mode & ALLPERMS);
}

Draft::Draft(fs::path path, std::string_view bytes, FileKind kind) : path_(std::move(path)) {
  int file = -1;
  struct stat earlier{};
  bool inherits = false;
  if (is_written_in_place(path_)) {
    if (file = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC); file < 0) {
      fail(errno);
    }
  } else {
    // A link keeps pointing at its file.
    std::error_code ignored;
    target_ = fs::exists(path_, ignored) ? fs::canonical(path_, ignored) : path_;
    inherits = kind == FileKind::kData && ::stat(target_.c_str(), &earlier) == 0;
    // The draft of a private file is never open to others.
    const mode_t mode = inherits ? 0600 : kind == FileKind::kExecutable ? 0777 : 0666;
    file_.emplace([&] {
      // One that was killed, or one on another host, may have had our process id.
      for (int attempt = 0;; ++attempt) {
        fs::path name = target_.parent_path() / fmt::format("{}{}-{}.tmp", kDraftPrefix, ::getpid(), attempt);
        if (file = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode); file >= 0) {
          return name;
        }
        if (errno != EEXIST) {
          fail(errno);
        }
      }
    });
  }
  int failure = values::write_whole(file, bytes) ? 0 : errno;
  if (failure == 0 && inherits) {
    take_permissions(file, earlier);
  }
  if (::close(file) != 0 && failure == 0) {
    failure = errno;
  }
  if (failure != 0) {
    fail(failure);
  }
}

void Draft::commit() {
  if (file_) {
    if (std::rename(file_->path().c_str(), target_.c_str()) != 0) {
      fail(errno);
    }
    file_->release();
    file_.reset();
  }
}

void Draft::fail(int cause) const { throw Error("cannot write " + path_.string() + ": " + std::strerror(cause)); }

void write_file(const fs::path& path, std::string_view bytes, FileKind kind) { Draft(path, bytes, kind).commit(); }

void copy_file(const fs::path& from, const fs::path& to, FileKind kind) {
  write_file(to, values::read_file(from, std::numeric_limits<std::size_t>::max()), kind);
}

void check_writable(const fs::path& path) {
  std::error_code ignored;
  const bool is_device = is_written_in_place(path);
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

TemporaryFolder::TemporaryFolder(const fs::path& parent) : folder_([&] { return make_private_folder(parent); }) {}

}  // namespace parlance::support
