#pragma once

#include <charconv>
#include <cstring>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "backends/trace/files/signal_hold.h"
#include "runtime/values/kinds.h"

namespace parlance::trace {

inline constexpr std::string_view kStandardOutput = "-";

/// `units` / 10^`decimals`, written with all its decimals.
struct Decimal {
  unsigned __int128 units = 0;
  int decimals = 0;
};

/// A text file of any length, which takes the place of the old one only when it is whole. Throws Error.
class Output {
 public:
  /// Standard output, a device or a pipe is written as it is.
  explicit Output(std::filesystem::path path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  template <typename... Items>
  void print(const Items&... items) {
    (put(items), ...);
  }

  /// All that can fail for want of room. Files that belong together are all closed before any is committed.
  void close();
  void commit();

 private:
  static constexpr std::size_t kLongestNumber = 64;

  char* room_for(std::size_t bytes) {
    if (bytes > buffer_.size() - used_) [[unlikely]] {
      flush(bytes);
    }
    return buffer_.data() + used_;
  }

  void put(std::string_view text) {
    std::memcpy(room_for(text.size()), text.data(), text.size());
    used_ += text.size();
  }

  void put(Int number) {
    char* const at = room_for(kLongestNumber);
    used_ += static_cast<std::size_t>(std::to_chars(at, at + kLongestNumber, number).ptr - at);
  }

  void put(const Decimal& number);
  void flush(std::size_t room_wanted);
  [[noreturn]] void fail() const;

  std::optional<SignalHold> hold_;
  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  int descriptor_ = -1;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
};

/// Beside the output, where there has to be room anyway and which is seldom memory, as TMPDIR may be.
[[nodiscard]] std::filesystem::path scratch_folder_for(const std::filesystem::path& output);

}  // namespace parlance::trace
