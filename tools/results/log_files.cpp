#include "tools/results/log_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "runtime/log/layout.h"
#include "runtime/values/text.h"

namespace parlance::results {
namespace {

namespace fs = std::filesystem;

/// The banner must stand within it.
constexpr std::size_t kHeadBytes = 65536;
constexpr std::size_t kLargestLogBytes = std::size_t{4095} << 20;

bool has_line(std::string_view text, std::string_view line) {
  for (std::size_t at = text.find(line); at != std::string_view::npos; at = text.find(line, at + 1)) {
    if ((at == 0 || text[at - 1] == '\n') && text.substr(at + line.size()).starts_with('\n')) {
      return true;
    }
  }
  return false;
}

bool has_banner(std::string_view text) {
  const std::string_view head = text.substr(0, kHeadBytes);
  return has_line(head, log::kBanner) || has_line(head, kMergedBanner);
}

/// A log that was copied from a terminal has blanks at the end of every line.
std::string without_padding(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '\n') {
      result.resize(result.find_last_not_of(" \t") + 1);
    }
    result += c;
  }
  return result;
}

[[noreturn]] void refuse(std::string_view bytes, const std::string& name) {
  if (bytes.empty()) {
    throw NotALog(name, "it is empty");
  }
  for (const std::string_view magic : {"\x1F\x8B", "\x1F\x9D", "BZh", "PK\x03\x04", "\xFD\x37zXZ"}) {
    if (bytes.starts_with(magic)) {
      throw NotALog(name, "it is compressed; unpack it first");
    }
  }
  if (bytes.substr(0, kHeadBytes).find('\0') != std::string_view::npos) {
    throw NotALog(name, "it holds binary data");
  }
  throw NotALog(name, "it has no '" + std::string(log::kBanner) + "' at its head");
}

[[noreturn]] void fail_to_read(const std::string& name) {
  throw Error("cannot read " + name + ": " + std::strerror(errno));
}

/// Reads until `bytes` has at least `size` of them. False at the end of the file.
bool read_up_to(int descriptor, std::size_t size, std::string& bytes, const std::string& name) {
  std::array<char, kHeadBytes> block;
  while (bytes.size() < size) {
    const ssize_t count = ::read(descriptor, block.data(), block.size());
    if (count == 0) {
      return false;
    }
    if (count > 0) {
      bytes.append(block.data(), static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      fail_to_read(name);
    }
  }
  return true;
}

/// Runs of digits compare as numbers.
bool comes_before(const fs::directory_entry& left, const fs::directory_entry& right) {
  return ::strverscmp(left.path().c_str(), right.path().c_str()) < 0;
}

}  // namespace

std::string decode_log(std::string bytes, const std::string& name) {
  // A carriage return elsewhere may belong to the program's source, and stays.
  static const std::string kSeparatorWithReturn = std::string(log::kSeparator) + "\r";
  if (bytes.starts_with('#') && has_banner(bytes) &&
      (bytes.find('\r') == std::string::npos || bytes.find(kSeparatorWithReturn) == std::string::npos)) {
    return bytes;
  }
  std::string text;
  try {
    text = values::decode_text(bytes);
  } catch (const Error& error) {
    throw NotALog(name, error.what());
  }
  if (!has_banner(text)) {
    text = without_padding(text);
  }
  if (!has_banner(text)) {
    refuse(bytes, name);
  }
  return text;
}

std::string read_log_descriptor(int descriptor, const std::string& name) {
  struct stat status{};
  if (::fstat(descriptor, &status) != 0) {
    fail_to_read(name);
  }
  if (S_ISDIR(status.st_mode)) {
    throw NotALog(name, "it is a folder");
  }
  std::string bytes;
  if (read_up_to(descriptor, kHeadBytes, bytes, name)) {
    const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (!is_wide && bytes.find("coNCePTuaL log file") == std::string::npos) {
      refuse(bytes, name);
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    bytes.reserve(size < kLargestLogBytes ? size : 0);
    if (size >= kLargestLogBytes || read_up_to(descriptor, kLargestLogBytes, bytes, name)) {
      throw Error("cannot read " + name + ": a log must be smaller than " + std::to_string(kLargestLogBytes >> 20) +
                  " MiB");
    }
  }
  if (bytes.empty() && S_ISFIFO(status.st_mode)) {
    throw NotALog(name, "it is a pipe with nothing in it");
  }
  return decode_log(std::move(bytes), name);
}

std::string read_log_file(const fs::path& path) {
  struct OpenFile {
    int descriptor;
    ~OpenFile() { ::close(descriptor); }
  };
  std::error_code ignored;
  if (const fs::file_status status = fs::status(path, ignored);
      fs::is_character_file(status) || fs::is_block_file(status)) {
    throw NotALog(path, "it is a device");
  }
  // Opened so, a pipe without a writer reads as empty instead of blocking.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) {
    fail_to_read(path);
  }
  const OpenFile file{descriptor};
  ::fcntl(descriptor, F_SETFL, 0);
  return read_log_descriptor(file.descriptor, path);
}

std::vector<fs::directory_entry> folder_entries(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (!entry.path().filename().native().starts_with('.')) {
        entries.push_back(entry);
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw Error("cannot read the folder " + folder.string() + ": " + error.code().message());
  }
  std::ranges::sort(entries, comes_before);
  return entries;
}

}  // namespace parlance::results
