#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace parlance::trace {

/// A file without a name, so that nothing is left however the process ends. Every method throws Error.
class ScratchFile {
 public:
  /// It is made at the first write.
  explicit ScratchFile(std::filesystem::path folder) : folder_(std::move(folder)) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  void append(std::span<const std::byte> bytes);
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  [[noreturn]] void fail(const char* verb, int cause) const;

  std::filesystem::path folder_;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

}  // namespace parlance::trace
