#include "runtime/log/log_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <random>
#include <thread>

#include "runtime/log/file_template.h"
#include "runtime/values/error.h"

namespace parlance::log {
namespace {

/// The kernel can abandon a killed process's write between pages, but not within one. No page is smaller than this.
constexpr std::uint64_t kPageBytes = 4096;

}  // namespace

LogFile::Descriptor& LogFile::Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

bool LogFile::Descriptor::close() { return !is_open() || ::close(std::exchange(number_, -1)) == 0 || errno == EINTR; }

LogFile::LogFile(std::string_view file_template, Int processor, const Settings& settings)
    : delay_milliseconds_(settings.delay_milliseconds) {
  const Destination destination = destination_of(file_template);
  if (destination == Destination::kNowhere || !settings.writes_log(processor)) {
    return;
  }
  delay();
  if (destination == Destination::kStandardOutput) {
    path_ = "-";
    descriptor_ = Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
  } else {
    open(file_template, processor, destination == Destination::kNewFile);
  }
  if (!descriptor_.is_open()) {
    fail("create");
  }
  if (struct stat status{}; path_ != "-" && ::fstat(descriptor_.get(), &status) == 0 && S_ISREG(status.st_mode)) {
    std::error_code ignored;  // without a real path, rewrites are made in place
    real_path_ = std::filesystem::canonical(path_, ignored);
    revisable_ = true;
  }
}

void LogFile::open(std::string_view file_template, Int processor, bool must_be_new) {
  // With O_EXCL, two runs that start together cannot both take the same %r.
  const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (must_be_new ? O_EXCL : O_TRUNC);
  for (Int run = 1;; ++run) {
    path_ = expand_template(file_template, processor, run);
    descriptor_ = Descriptor(::open(path_.c_str(), flags, 0666));
    if (descriptor_.is_open() || !must_be_new || errno != EEXIST) {
      return;
    }
  }
}

void LogFile::fail(const char* action) const {
  const std::string cause = std::strerror(errno);
  throw Error(std::string("cannot ") + action + " the log " + (path_ == "-" ? "on standard output" : "file " + path_) +
              ": " + cause);
}

// Spreads the load that thousands of processors would put on a shared file system at one moment.
void LogFile::delay() const {
  if (delay_milliseconds_ > 0) {
    std::random_device entropy;
    std::uniform_int_distribution<Int> microseconds(0, delay_milliseconds_ * 1000 - 1);
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds(entropy)));
  }
}

void LogFile::write_at(const Descriptor& file, std::uint64_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = revisable_ ? ::pwrite(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset))
                                     : ::write(file.get(), bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
      offset += static_cast<std::uint64_t>(count);
    } else if (errno == EAGAIN) {
      pollfd writable{.fd = file.get(), .events = POLLOUT};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      fail("write");
    }
  }
}

void LogFile::replace_tail(std::uint64_t kept, std::string_view body, std::string_view trailer) {
  if (is_discarded()) {
    return;
  }
  delay();
  std::string text = std::string(body).append(trailer);
  if (!revisable_) {
    if (path_ == "-") {
      std::fflush(stdout);  // what the program has printed comes first
    }
    write_at(descriptor_, 0, text);
    return;
  }

  const bool only_overwrites_trailer = kept == body_size_ && kept + text.size() >= size_;
  if (!only_overwrites_trailer && ::ftruncate(descriptor_.get(), static_cast<off_t>(kept)) != 0) {
    fail("write");
  }
  body_size_ = size_ = kept;
  try {
    // Readers stop at a line that starts with `#`, so rows that could be torn hide behind one until all are there.
    const bool could_tear = kept / kPageBytes != (kept + body.size()) / kPageBytes;
    if (could_tear) {
      text.front() = '#';
    }
    write_at(descriptor_, kept, text);
    if (could_tear) {
      write_at(descriptor_, kept, body.substr(0, 1));
    }
  } catch (const Error&) {
    // A full disk may have taken half a number. If this fails too, the first error is still the one to report.
    [[maybe_unused]] const int status = ::ftruncate(descriptor_.get(), static_cast<off_t>(kept));
    throw;
  }
  body_size_ = kept + body.size();
  size_ = kept + text.size();
}

void LogFile::copy_start(const Descriptor& copy, std::uint64_t size) const {
  const Descriptor original(::open(real_path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (!original.is_open()) {
    fail("read back");
  }
  std::string block(std::min<std::uint64_t>(size, 1 << 20), '\0');
  for (std::uint64_t done = 0; done < size;) {
    errno = ENODATA;  // the cause, should the file have been cut short by someone else
    const ssize_t count = ::read(original.get(), block.data(), std::min<std::uint64_t>(block.size(), size - done));
    if (count > 0) {
      write_at(copy, done, {block.data(), static_cast<std::size_t>(count)});
      done += static_cast<std::uint64_t>(count);
    } else if (errno != EINTR) {
      fail("read back");
    }
  }
}

void LogFile::replace_tail_atomically(std::uint64_t kept, std::string_view body, std::string_view trailer) {
  // Hidden, so that one left by a kill is not taken for a log.
  std::string temporary = real_path_.substr(0, real_path_.rfind('/') + 1) + ".parlance-XXXXXX";
  struct stat opened{};
  struct stat named{};
  const bool still_ours = ::fstat(descriptor_.get(), &opened) == 0 && ::stat(real_path_.c_str(), &named) == 0 &&
                          opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
  Descriptor copy(still_ours ? ::mkostemp(temporary.data(), O_CLOEXEC) : -1);
  if (!copy.is_open()) {
    // The log was moved, or its folder takes no new files.
    replace_tail(kept, body, trailer);
    return;
  }
  delay();
  try {
    ::fchmod(copy.get(), opened.st_mode);  // not every file system has modes
    copy_start(copy, kept);
    write_at(copy, kept, body);
    write_at(copy, kept + body.size(), trailer);
    if (::rename(temporary.c_str(), real_path_.c_str()) != 0) {
      fail("replace");
    }
  } catch (const Error&) {
    ::unlink(temporary.c_str());
    throw;
  }
  descriptor_ = std::move(copy);
  body_size_ = kept + body.size();
  size_ = body_size_ + trailer.size();
}

void LogFile::extend_trailer(std::size_t dropped, std::string_view text) {
  delay();
  const std::uint64_t start = size_ - dropped;
  size_ = start + text.size();
  write_at(descriptor_, start, text);
}

void LogFile::report_delayed_errors() {
  // Closing any descriptor of the file does it, and on a local disk costs nothing, unlike fsync.
  if (revisable_ && !Descriptor(::dup(descriptor_.get())).close()) {
    fail("write");
  }
}

void LogFile::close() {
  if (!descriptor_.close()) {
    fail("write");
  }
}

}  // namespace parlance::log
