#include "compiler/source/utf16.h"

#include <algorithm>

#include "compiler/source/utf8.h"

namespace parlance::source {

Utf16Offsets::Utf16Offsets(std::string_view text) {
  while (end_.bytes < text.size()) {
    const Offset begin = end_;
    const std::uint32_t bytes = first_character(text.substr(end_.bytes)).bytes;
    end_.bytes += bytes;
    end_.units += bytes == 4 ? 2 : 1;
    if (bytes > 1) {
      wide_.push_back({begin, end_});
    }
  }
}

std::uint32_t Utf16Offsets::units_before(std::uint32_t byte) const {
  return convert(byte, &Offset::bytes, &Offset::units);
}

std::uint32_t Utf16Offsets::bytes_before(std::uint32_t unit) const {
  return convert(unit, &Offset::units, &Offset::bytes);
}

std::uint32_t Utf16Offsets::convert(std::uint32_t offset, std::uint32_t Offset::* from,
                                    std::uint32_t Offset::* to) const {
  offset = std::min(offset, end_.*from);
  const auto next = std::ranges::partition_point(wide_, [&](const Wide& wide) { return wide.begin.*from < offset; });
  if (next == wide_.begin()) {
    return offset;
  }
  const Wide& last = *std::prev(next);
  return offset < last.end.*from ? last.begin.*to : last.end.*to + (offset - last.end.*from);
}

}  // namespace parlance::source
