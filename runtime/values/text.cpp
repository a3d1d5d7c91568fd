#include "runtime/values/text.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>

#include "runtime/values/error.h"

namespace parlance::values {
namespace {

using namespace std::string_view_literals;

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80 >> trailing) | (code >> (6 * trailing)));
  for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | ((code >> shift) & 0x3F));
  }
}

std::string decode_wide(std::string_view bytes, std::size_t width, bool big_endian) {
  const std::string damaged = "it is marked as UTF-" + std::to_string(8 * width) + " but is damaged; save it as UTF-8";
  std::size_t at = 0;
  const auto next_unit = [&] {
    if (bytes.size() - at < width) {
      throw Error(damaged);
    }
    char32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i) {
      unit = unit << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
    }
    at += width;
    return unit;
  };
  std::string text;
  while (at < bytes.size()) {
    char32_t code = next_unit();
    if (width == 2 && code >= 0xD800 && code < 0xDC00) {
      const char32_t low = next_unit();
      if (low < 0xDC00 || low > 0xDFFF) {
        throw Error(damaged);
      }
      code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    } else if ((code >= 0xD800 && code <= 0xDFFF) || code > 0x10FFFF) {
      throw Error(damaged);
    }
    append_utf8(text, code);
  }
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return decode_wide(bytes.substr(4), 4, bytes[0] == '\0');
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return decode_wide(bytes.substr(2), 2, bytes[0] == '\xFE');
  }
  // ASCII in UTF-16 has a zero in every other byte.
  if (bytes.size() >= 4 && (bytes[0] == '\0') != (bytes[1] == '\0') && (bytes[0] == '\0') == (bytes[2] == '\0') &&
      (bytes[1] == '\0') == (bytes[3] == '\0')) {
    throw Error("it looks like UTF-16 without a byte-order mark; save it as UTF-8");
  }
  return std::string(bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes);
}

}  // namespace

std::string read_descriptor(int descriptor, const std::string& name, std::size_t limit) {
  const auto refuse_beyond_limit = [&](std::size_t size) {
    if (size > limit) {
      const bool whole_mebibytes = limit % (1U << 20) == 0;
      throw Error("cannot read " + name + ": it is larger than the limit of " +
                  (whole_mebibytes ? std::to_string(limit >> 20) + " MiB" : std::to_string(limit) + " bytes"));
    }
  };
  std::string bytes;
  if (struct stat status{}; ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    const auto size = static_cast<std::size_t>(std::max<off_t>(0, status.st_size - ::lseek(descriptor, 0, SEEK_CUR)));
    refuse_beyond_limit(size);
    bytes.reserve(size);
  }
  std::array<char, 65536> block;
  while (true) {
    const ssize_t count = ::read(descriptor, block.data(), block.size());
    if (count == 0) {
      return bytes;
    }
    if (count > 0) {
      refuse_beyond_limit(bytes.size() + static_cast<std::size_t>(count));
      bytes.append(block.data(), static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      throw Error("cannot read " + name + ": " + std::strerror(errno));
    }
  }
}

std::string read_file(const std::string& path, std::size_t limit) {
  struct OpenFile {
    int descriptor;
    ~OpenFile() { ::close(descriptor); }
  };
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    throw Error("cannot read " + path + ": " + std::strerror(errno));
  }
  const OpenFile file{descriptor};
  return read_descriptor(file.descriptor, path, limit);
}

bool write_whole(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd writable{.fd = descriptor, .events = POLLOUT};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::string decode_text(std::string_view bytes) {
  std::string text = to_utf8(bytes);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_return = text[i] == '\r';
    text[kept++] = is_return ? '\n' : text[i];
    if (is_return && i + 1 < text.size() && text[i + 1] == '\n') {
      ++i;
    }
  }
  text.resize(kept);
  return text;
}

std::string format_number(double value) {
  if (std::isnan(value)) {
    return "nan";
  }
  std::array<char, 32> digits;
  const auto end = std::to_chars(digits.begin(), digits.end(), value, std::chars_format::general, 10);
  return {digits.data(), end.ptr};
}

}  // namespace parlance::values
