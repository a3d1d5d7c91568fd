#include "tools/studio/pool/frames.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace parlance::studio {
namespace {

struct Lengths {
  std::size_t label;
  std::size_t body;
};

}  // namespace

std::string bytes_of_frame(std::string_view label, std::string_view body) {
  const Lengths lengths{label.size(), body.size()};
  std::string bytes(sizeof(lengths), '\0');
  std::memcpy(bytes.data(), &lengths, sizeof(lengths));
  bytes.append(label).append(body);
  return bytes;
}

bool FrameReader::read_some(int descriptor) {
  std::array<char, 65536> block;
  const ssize_t count = ::read(descriptor, block.data(), block.size());
  if (count > 0) {
    bytes_.append(block.data(), static_cast<std::size_t>(count));
  }
  return count > 0 || (count < 0 && errno == EINTR);
}

std::optional<Frame> FrameReader::take() {
  Lengths lengths{};
  if (bytes_.size() < sizeof(lengths)) {
    return std::nullopt;
  }
  std::memcpy(&lengths, bytes_.data(), sizeof(lengths));
  const std::size_t body_start = sizeof(lengths) + lengths.label;
  if (bytes_.size() < body_start + lengths.body) {
    return std::nullopt;
  }
  Frame frame{bytes_.substr(sizeof(lengths), lengths.label), bytes_.substr(body_start, lengths.body)};
  bytes_ = bytes_.substr(body_start + lengths.body);
  return frame;
}

}  // namespace parlance::studio
