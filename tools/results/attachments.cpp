#include "tools/results/attachments.h"

#include <charconv>
#include <map>

#include "runtime/log/encoding.h"
#include "runtime/log/kernel_files.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"

namespace parlance::results {
namespace {

struct NumberedKey {
  std::size_t number = 0;  ///< 0 if the key is not of this kind
  std::string_view rest;
};

NumberedKey numbered(std::string_view key, std::string_view start) {
  NumberedKey result;
  if (key.starts_with(start)) {
    result.rest = {std::from_chars(key.begin() + start.size(), key.end(), result.number).ptr, key.end()};
  }
  return result;
}

bool is_contents(const NumberedKey& key) {
  const NumberedKey part = numbered(key.rest, log::kContentsSuffix);
  return key.number != 0 && part.number != 0 && part.rest.empty();
}

}  // namespace

void restore_source(std::span<const std::string_view> lines, Log& log) {
  std::vector<std::string> exact(lines.begin(), lines.end());
  std::string before;
  std::string after = lines.empty() ? "" : "\n";
  log::Entries others;
  others.reserve(log.prologue.size());
  for (log::Entry& entry : log.prologue) {
    const NumberedKey line = numbered(entry.key, log::kExactLineKey);
    if (entry.key == log::kSpaceBeforeSourceKey) {
      before = log::unescape(entry.value);
    } else if (entry.key == log::kSpaceAfterSourceKey) {
      after = log::unescape(entry.value);
    } else if (line.number == 0 || !line.rest.empty()) {
      others.push_back(std::move(entry));
    } else if (line.number <= exact.size()) {
      exact[line.number - 1] = log::unescape(entry.value);
    }
  }
  log.prologue = std::move(others);
  log.source = before;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    log.source.append(i == 0 ? "" : "\n").append(exact[i]);
  }
  log.source += after;
}

void restore_data_files(Log& log, const std::function<void(std::size_t, const std::string&)>& complain) {
  struct Parts {
    DataFile file;
    bool is_described = false;
    std::string base64;
  };
  std::map<std::size_t, Parts> files;
  for (const auto& [text, value] : log.prologue) {
    const NumberedKey key = numbered(text, log::kDataFileKey);
    if (key.number == 0) {
      continue;
    }
    Parts& parts = files[key.number];
    if (key.rest.empty()) {
      parts.file.path = log::unescape(value);
    } else if (key.rest == log::kSizeSuffix) {
      parts.file.size_bytes = log::leading_number(value).value_or(0);
    } else if (key.rest == log::kChecksumSuffix) {
      parts.file.checksum = static_cast<std::uint32_t>(log::leading_number(value).value_or(0));
      parts.is_described = true;
    } else if (is_contents(key)) {
      parts.base64 += value;
    }
  }
  std::erase_if(log.prologue, [](const auto& entry) { return is_contents(numbered(entry.key, log::kDataFileKey)); });

  for (auto& [number, parts] : files) {
    if (!parts.is_described) {
      continue;
    }
    DataFile& file = log.data_files.emplace_back(std::move(parts.file));
    const std::optional<std::string> bytes = log::from_base64(parts.base64);
    const bool left_out = parts.base64.empty() && file.size_bytes != 0;
    const bool cut_off = bytes && bytes->size() < file.size_bytes && log.ending == Ending::kCutShort;
    if (left_out || cut_off) {
      continue;
    }
    if (!bytes || log::checksum(*bytes) != file.checksum) {
      complain(number,
               "the copy of the data file " + log::without_controls(file.path) + " does not match its checksum");
      continue;
    }
    file.bytes = bytes;
  }
}

}  // namespace parlance::results
