#include "runtime/log/kernel_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "runtime/log/lines.h"

namespace parlance::log {

std::string read_kernel_file(const std::string& path, std::size_t limit) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return "";
  }
  std::string text;
  std::array<char, 4096> block;
  while (text.size() < limit) {
    const ssize_t count = ::read(descriptor, block.data(), std::min(block.size(), limit - text.size()));
    if (count <= 0) {
      break;
    }
    text.append(block.data(), static_cast<std::size_t>(count));
  }
  ::close(descriptor);
  return std::string(trim(text));
}

std::vector<std::string> list_folder(const std::string& path, std::string_view prefix) {
  std::vector<std::string> names;
  if (DIR* const folder = ::opendir(path.c_str())) {
    while (const dirent* const entry = ::readdir(folder)) {
      if (const std::string_view name = entry->d_name; name.starts_with(prefix) && !name.starts_with('.')) {
        names.emplace_back(name);
      }
    }
    ::closedir(folder);
  }
  std::ranges::sort(names,
                    [](const auto& a, const auto& b) { return a.size() != b.size() ? a.size() < b.size() : a < b; });
  return names;
}

std::string field(std::string_view text, std::string_view name, char separator) {
  for (const std::string_view line : split(text, "\n")) {
    const std::size_t at = line.find(separator);
    if (at != std::string_view::npos && trim(line.substr(0, at)) == name) {
      return std::string(trim(line.substr(at + 1)));
    }
  }
  return "";
}

std::optional<std::uint64_t> leading_number(std::string_view text) {
  std::uint64_t number = 0;
  return std::from_chars(text.begin(), text.end(), number).ec == std::errc() ? std::optional(number) : std::nullopt;
}

std::vector<int> parse_cpu_list(std::string_view text) {
  std::vector<int> cpus;
  for (const std::string_view item : split(text, ",")) {
    const auto first = leading_number(item);
    const auto last = leading_number(item.substr(item.find('-') + 1));
    for (std::uint64_t cpu = first.value_or(0); first && last && cpu <= *last; ++cpu) {
      cpus.push_back(static_cast<int>(cpu));
    }
  }
  return cpus;
}

}  // namespace parlance::log
