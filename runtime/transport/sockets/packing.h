#pragma once

// Numbers and texts in one string, for the traffic that is off the clock.

#include <array>
#include <bit>
#include <string>
#include <string_view>

#include "runtime/values/error.h"

namespace parlance::transport::sockets {

inline void pack_into(std::string& bytes, Int number) {
  bytes.append(std::bit_cast<std::array<char, sizeof(Int)>>(number).data(), sizeof(Int));
}

inline void pack_into(std::string& bytes, std::string_view text) {
  pack_into(bytes, static_cast<Int>(text.size()));
  bytes += text;
}

template <typename... Items>
[[nodiscard]] std::string pack(const Items&... items) {
  std::string bytes;
  (pack_into(bytes, items), ...);
  return bytes;
}

/// Throws Error rather than read past the end.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  Int number() {
    Int value = 0;
    take(sizeof(Int)).copy(reinterpret_cast<char*>(&value), sizeof(Int));
    return value;
  }

  std::string text() { return std::string(take(static_cast<std::size_t>(number()))); }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool has_more() const { return !rest_.empty(); }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) {
      throw Error("a control message is damaged");
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace parlance::transport::sockets
