#include "compiler/format/encoding.h"

#include <algorithm>
#include <array>

#include "compiler/source/utf8.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::format {
namespace {

using namespace std::string_view_literals;
using enum Encoding::Form;
using enum Encoding::LineEnd;

struct Layout {
  Encoding::Form form;
  std::string_view mark;
  std::size_t unit_bytes;
  bool is_big_endian;
};

// UTF-32's little-endian mark begins with UTF-16's, so it comes first.
constexpr std::array kLayouts{
    Layout{kUtf32Little, "\xFF\xFE\0\0"sv, 4, false}, Layout{kUtf32Big, "\0\0\xFE\xFF"sv, 4, true},
    Layout{kUtf16Little, "\xFF\xFE", 2, false},       Layout{kUtf16Big, "\xFE\xFF", 2, true},
    Layout{kUtf8, "\xEF\xBB\xBF", 1, false},          Layout{kLatin1, "\xEF\xBB\xBF", 1, false},
};

const Layout& layout_of(Encoding::Form form) { return *std::ranges::find(kLayouts, form, &Layout::form); }

std::string unit(char32_t code, const Layout& layout) {
  std::string bytes(layout.unit_bytes, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[layout.is_big_endian ? bytes.size() - 1 - i : i] = static_cast<char>(code >> (8 * i));
  }
  return bytes;
}

Encoding::LineEnd commonest_line_end(std::string_view bytes, const Layout& layout) {
  const std::string cr = unit('\r', layout);
  const std::string lf = unit('\n', layout);
  std::array<std::size_t, 3> counts{};
  for (; bytes.size() >= layout.unit_bytes; bytes.remove_prefix(layout.unit_bytes)) {
    if (bytes.starts_with(lf)) {
      ++counts[static_cast<std::size_t>(kLf)];
    } else if (bytes.starts_with(cr)) {
      const bool is_pair = bytes.substr(layout.unit_bytes).starts_with(lf);
      ++counts[static_cast<std::size_t>(is_pair ? kCrLf : kCr)];
      bytes.remove_prefix(is_pair ? layout.unit_bytes : 0);
    }
  }
  return static_cast<Encoding::LineEnd>(std::ranges::max_element(counts) - counts.begin());
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const source::Character character = source::first_character(text);
    if (!character.code) {
      return false;
    }
    text.remove_prefix(character.bytes);
  }
  return true;
}

std::string from_latin1(std::string_view bytes) {
  std::string text;
  for (const char each : bytes) {
    const auto byte = static_cast<unsigned char>(each);
    if (byte >= 0x80) {
      text += static_cast<char>(0xC0 | byte >> 6);
    }
    text += static_cast<char>(byte >= 0x80 ? 0x80 | (byte & 0x3F) : byte);
  }
  return text;
}

}  // namespace

DecodedFile decode(std::string_view bytes) {
  const auto* marked =
      std::ranges::find_if(kLayouts, [&](const Layout& layout) { return bytes.starts_with(layout.mark); });
  const bool has_mark = marked != kLayouts.end();
  const Layout& layout = has_mark ? *marked : layout_of(kUtf8);
  return {values::decode_text(bytes), {layout.form, has_mark, commonest_line_end(bytes, layout)}};
}

DecodedFile decode_to_unicode(std::string_view bytes) {
  DecodedFile file = decode(bytes);
  if (!is_utf8(file.text)) {
    file.text = from_latin1(file.text);
    file.encoding.form = kLatin1;
  }
  return file;
}

std::string encode(std::string_view text, const Encoding& encoding) {
  const Layout& layout = layout_of(encoding.form);
  const std::string line_end =
      (encoding.line_end == kLf ? "" : unit('\r', layout)) + (encoding.line_end == kCr ? "" : unit('\n', layout));
  std::string bytes(encoding.has_mark || layout.unit_bytes > 1 ? layout.mark : "");
  for (std::size_t line = 1; !text.empty();) {
    const source::Character character = source::first_character(text);
    if (text.front() == '\n') {
      bytes += line_end;
      ++line;
    } else if (encoding.form == kUtf8) {
      bytes += text.substr(0, character.bytes);
    } else if (!character.code || (encoding.form == kLatin1 && *character.code > 0xFF)) {
      throw Error("line " + std::to_string(line) + " has a character that the file's encoding, " +
                  (encoding.form == kLatin1 ? "Latin-1" : "UTF-" + std::to_string(8 * layout.unit_bytes)) +
                  ", cannot hold");
    } else if (const char32_t code = *character.code; layout.unit_bytes == 2 && code > 0xFFFF) {
      bytes += unit(0xD800 + ((code - 0x10000) >> 10), layout) + unit(0xDC00 + (code & 0x3FF), layout);
    } else {
      bytes += unit(code, layout);
    }
    text.remove_prefix(character.bytes);
  }
  return bytes;
}

}  // namespace parlance::format
