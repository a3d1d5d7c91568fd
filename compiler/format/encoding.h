#pragma once

// How a program's file holds its text, so that the text can be written back in the same way.

#include <cstdint>
#include <string>
#include <string_view>

namespace parlance::format {

struct Encoding {
  enum class Form : std::uint8_t { kUtf8, kLatin1, kUtf16Little, kUtf16Big, kUtf32Little, kUtf32Big };
  enum class LineEnd : std::uint8_t { kLf, kCrLf, kCr };

  Form form = Form::kUtf8;
  bool has_mark = false;            ///< a byte-order mark, which UTF-16 and UTF-32 always have
  LineEnd line_end = LineEnd::kLf;  ///< the commonest, in a file that mixes them

  bool operator==(const Encoding&) const = default;
};

struct DecodedFile {
  std::string text;  ///< without a mark, and with LF for every line end
  Encoding encoding;
};

/// The text as the compiler reads it: bytes that are not UTF-8 pass unchanged.
/// Throws Error, naming the cause but not the file, for damaged UTF-16 and for UTF-16 without a mark.
[[nodiscard]] DecodedFile decode(std::string_view bytes);

/// The same, but the text is always valid UTF-8, as JSON needs. A file that is not is read as Latin-1, which gives
/// every byte a character and so loses none.
[[nodiscard]] DecodedFile decode_to_unicode(std::string_view bytes);

/// The bytes of a file. Throws Error, naming the line but not the file, for a character that the encoding cannot hold.
[[nodiscard]] std::string encode(std::string_view text, const Encoding& encoding);

}  // namespace parlance::format
