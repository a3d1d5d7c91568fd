#include "backends/trace/files/output.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::trace {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferBytes = 1 << 18;

bool is_written_in_place(const fs::path& path) {
  std::error_code ignored;
  return path == kStandardOutput || (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored));
}

/// A link keeps pointing at its file.
fs::path target_of(const fs::path& path) { return fs::exists(path) ? fs::canonical(path) : fs::absolute(path); }

}  // namespace

Output::Output(fs::path path) : path_(std::move(path)), buffer_(kBufferBytes) {
  if (path_ == kStandardOutput) {
    descriptor_ = ::dup(STDOUT_FILENO);
  } else if (is_written_in_place(path_)) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    hold_.emplace();
    target_ = target_of(path_);
    int attempt = 0;
    do {
      draft_ = target_.parent_path() / fmt::format(".parlance-{}-{}.tmp", ::getpid(), attempt++);
      descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor_ < 0 && errno == EEXIST);
  }
  if (descriptor_ < 0) {
    fail();
  }
}

Output::~Output() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
  }
  if (!draft_.empty()) {
    ::unlink(draft_.c_str());
  }
}

void Output::fail() const {
  const char* const cause = std::strerror(errno);
  throw Error(
      fmt::format("cannot write {}: {}", path_ == kStandardOutput ? "to standard output" : path_.string(), cause));
}

void Output::put(const Decimal& number) {
  char* const at = room_for(kLongestNumber);
  const auto narrow = static_cast<std::uint64_t>(number.units);
  const auto digits =
      static_cast<std::size_t>((narrow == number.units ? std::to_chars(at, at + kLongestNumber, narrow).ptr
                                                       : fmt::format_to(at, "{}", number.units)) -
                               at);
  const auto decimals = static_cast<std::size_t>(number.decimals);
  const std::size_t zeros = digits <= decimals ? decimals + 1 - digits : 0;
  if (zeros > 0) {
    std::memmove(at + zeros, at, digits);
    std::memset(at, '0', zeros);
  }
  used_ += zeros + digits;
  if (decimals > 0) {
    char* const point = at + zeros + digits - decimals;
    std::memmove(point + 1, point, decimals);
    *point = '.';
    ++used_;
  }
}

void Output::flush(std::size_t room_wanted) {
  SignalHold::check();
  if (!values::write_whole(descriptor_, {buffer_.data(), std::exchange(used_, 0)})) {
    fail();
  }
  buffer_.resize(std::max(buffer_.size(), room_wanted));
}

void Output::close() {
  if (descriptor_ >= 0) {
    flush(0);
    if (::close(std::exchange(descriptor_, -1)) != 0) {
      fail();
    }
    SignalHold::check();
  }
}

void Output::commit() {
  close();
  if (!draft_.empty() && ::rename(draft_.c_str(), target_.c_str()) != 0) {
    fail();
  }
  draft_.clear();
}

fs::path scratch_folder_for(const fs::path& output) {
  if (!is_written_in_place(output)) {
    return target_of(output).parent_path();
  }
  const char* const variable = std::getenv("TMPDIR");
  return variable != nullptr && *variable != '\0' ? variable : "/tmp";
}

}  // namespace parlance::trace
