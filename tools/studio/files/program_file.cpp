#include "tools/studio/files/program_file.h"

#include <fmt/core.h>

#include "compiler/format/encoding.h"
#include "tools/studio/exchange.h"

namespace parlance::studio {
namespace {

/// A larger one's document would not fit in a request.
constexpr std::size_t kLargestProgramBytes = std::size_t{2} << 20;
constexpr std::size_t kLargestReplacedBytes = 4 * kLargestRequestBytes;

std::string version_of(const std::string& bytes) {
  return fmt::format("{:x}-{:016x}", bytes.size(), std::hash<std::string>()(bytes));
}

/// That of a file which is no text, and which the user chose to replace, is the usual one.
format::Encoding encoding_of(const std::string& bytes) {
  try {
    return format::decode_to_unicode(bytes).encoding;
  } catch (const Error&) {
    return {};
  }
}

std::string encoded_like(const std::string& earlier, const std::string& text) {
  format::Encoding encoding = encoding_of(earlier);
  try {
    // Latin-1 that happens to be UTF-8 would open as other characters.
    std::string bytes = format::encode(text, encoding);
    if (encoding.form != format::Encoding::Form::kLatin1 || format::decode_to_unicode(bytes).text == text) {
      return bytes;
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the text has outgrown Latin-1
  }
  encoding.form = format::Encoding::Form::kUtf8;
  return format::encode(text, encoding);
}

}  // namespace

std::optional<OpenProgram> open_program(const Folder& folder, const std::filesystem::path& path) {
  const std::optional<std::string> bytes = folder.read(path, kLargestProgramBytes);
  if (!bytes) {
    return std::nullopt;
  }
  try {
    return OpenProgram{format::decode_to_unicode(*bytes).text, version_of(*bytes)};
  } catch (const Error& error) {
    throw Failure(Reason::kInvalid, fmt::format("cannot read {}: {}", path.string(), error.what()));
  }
}

std::unique_lock<std::mutex> hold_saves() {
  static std::mutex saving;
  return std::unique_lock(saving);
}

std::string save_program(const Folder& folder, const std::filesystem::path& path, const std::string& text,
                         const std::optional<std::string>& version, bool is_forced) {
  // Of two saves from one version, the second must see the first.
  const auto turn = hold_saves();
  const std::optional<std::string> earlier = folder.read(path, kLargestReplacedBytes);
  if (!is_forced && earlier && !version) {
    throw Failure(Reason::kExists, path.string() + " exists already");
  }
  if (!is_forced && version && (!earlier || version_of(*earlier) != *version)) {
    throw Failure(Reason::kChanged,
                  path.string() + (earlier ? " has changed on disk" : " has been removed") + " since it was opened");
  }
  const std::string bytes = earlier ? encoded_like(*earlier, text) : text;
  folder.write(path, bytes);
  return version_of(bytes);
}

}  // namespace parlance::studio
