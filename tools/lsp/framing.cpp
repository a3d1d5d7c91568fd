#include "tools/lsp/framing.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <limits>

#include "compiler/source/spelling.h"
#include "runtime/values/error.h"

namespace parlance::lsp {
namespace {

constexpr std::size_t kLongestHeader = 1024;

/// The header may follow the remains of a broken message on its line.
std::optional<std::size_t> content_length(std::string_view line) {
  constexpr std::string_view kName = "content-length:";
  const std::size_t at = source::to_lower(line).rfind(kName);
  if (at == std::string::npos) {
    return std::nullopt;
  }
  line.remove_prefix(std::min(line.find_first_not_of(" \t", at + kName.size()), line.size()));
  std::size_t length = std::numeric_limits<std::size_t>::max();  // kept if the number is out of range
  return !line.empty() && std::from_chars(line.begin(), line.end(), length).ptr == line.end() ? std::optional(length)
                                                                                              : std::nullopt;
}

}  // namespace

std::optional<Incoming> MessageReader::next() {
  std::optional<std::size_t> length;
  bool has_headers = false;
  while (const std::optional<std::string> line = read_line()) {
    if (!line->empty()) {
      const std::optional<std::size_t> given = content_length(*line);
      length = given ? given : length;
      has_headers = true;
    } else if (length > kMaxMessageBytes) {
      // Such a length may be false, and then waiting for that many bytes would never end.
      is_lost_ = true;
      return Incoming{.fault = fmt::format("the message is larger than the limit of {} MiB", kMaxMessageBytes >> 20)};
    } else if (length) {
      is_lost_ = false;
      std::optional<std::string> body = read_bytes(*length);
      return body ? std::optional(Incoming{.body = std::move(*body)}) : std::nullopt;
    } else if (has_headers && !is_lost_) {
      is_lost_ = true;
      return Incoming{.fault = "the message has no valid Content-Length"};
    }
  }
  return std::nullopt;
}

bool MessageReader::fill() {
  std::array<char, 1 << 16> block;
  ssize_t count = 0;
  while ((count = ::read(descriptor_, block.data(), block.size())) < 0) {
    if (errno == EAGAIN) {
      pollfd readable{.fd = descriptor_, .events = POLLIN};
      ::poll(&readable, 1, -1);
    } else if (errno != EINTR) {
      throw Error(fmt::format("cannot read from the editor: {}", std::strerror(errno)));
    }
  }
  buffer_.assign(block.data(), static_cast<std::size_t>(count));
  used_ = 0;
  return count > 0;
}

/// Without the blanks at its end. Of a very long line, only the end is kept.
std::optional<std::string> MessageReader::read_line() {
  std::string line;
  while (used_ < buffer_.size() || fill()) {
    const std::size_t end = std::min(buffer_.find('\n', used_), buffer_.size());
    line.append(buffer_, used_, end - used_);
    line.erase(0, line.size() - std::min(line.size(), kLongestHeader));
    used_ = end + 1;
    if (end < buffer_.size()) {
      line.erase(line.find_last_not_of(" \t\r") + 1);
      return line;
    }
  }
  return std::nullopt;
}

std::optional<std::string> MessageReader::read_bytes(std::size_t count) {
  std::string bytes;
  while (bytes.size() < count) {
    if (used_ >= buffer_.size() && !fill()) {
      return std::nullopt;
    }
    const std::size_t taken = std::min(count - bytes.size(), buffer_.size() - used_);
    bytes.append(buffer_, used_, taken);
    used_ += taken;
  }
  return bytes;
}

std::string framed(std::string_view body) { return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body); }

}  // namespace parlance::lsp
