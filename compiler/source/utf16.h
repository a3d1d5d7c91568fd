#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace parlance::source {

/// Converts between offsets in bytes and in UTF-16 code units, which is what browsers and editors count.
/// A byte that is not UTF-8 counts as one unit. An offset past the end is the end.
class Utf16Offsets {
 public:
  explicit Utf16Offsets(std::string_view text);

  /// An offset inside a character is that of its start.
  [[nodiscard]] std::uint32_t units_before(std::uint32_t byte) const;
  [[nodiscard]] std::uint32_t bytes_before(std::uint32_t unit) const;

 private:
  struct Offset {
    std::uint32_t bytes = 0;
    std::uint32_t units = 0;
  };

  /// A character of more than one byte.
  struct Wide {
    Offset begin;
    Offset end;
  };

  [[nodiscard]] std::uint32_t convert(std::uint32_t offset, std::uint32_t Offset::* from,
                                      std::uint32_t Offset::* to) const;

  std::vector<Wide> wide_;
  Offset end_;
};

}  // namespace parlance::source
