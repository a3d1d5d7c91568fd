#include "runtime/values/data_folder.h"

#include <cstdint>
#include <cstdlib>

#include "runtime/values/text.h"

namespace parlance::values {
namespace {

FileReader& data_file_reader() {
  static FileReader reader = read_file;
  return reader;
}

}  // namespace

std::string name_in_data_folder(std::string_view path) {
  constexpr std::string_view kPlain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-._";
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  constexpr std::size_t kLongestName = 200;
  std::string name;
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    hash = (hash ^ byte) * 0x100000001B3;
    if (kPlain.find(c) != std::string_view::npos && (c != '.' || !name.empty())) {
      name += c;
    } else {
      name += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    }
  }
  return name.empty() || name.size() > kLongestName ? name.substr(0, kLongestName) + "=" + std::to_string(hash) : name;
}

std::string locate_data_file(std::string_view path) {
  const char* folder = std::getenv(kDataFolderVariable);
  return folder == nullptr || *folder == '\0' ? std::string(path) : folder + ("/" + name_in_data_folder(path));
}

void set_data_file_reader(FileReader reader) { data_file_reader() = std::move(reader); }

std::string read_data_file(std::string_view path, std::size_t limit) {
  return data_file_reader()(locate_data_file(path), limit);
}

}  // namespace parlance::values
