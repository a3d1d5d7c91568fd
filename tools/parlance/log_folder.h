#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/results/log_reader.h"

namespace parlance::cli {

/// Where one run's logs go.
class LogFolder {
 public:
  /// By default a new folder under `parlance-logs`. In a chosen one, the program's earlier logs, those of its repeats
  /// too, move to a subfolder. Throws Error, naming the folder, if it cannot be written.
  LogFolder(const std::optional<std::string>& chosen, std::string program_name);
  LogFolder(const LogFolder&) = delete;
  LogFolder& operator=(const LogFolder&) = delete;

  /// Removes a default folder, or a repeat's, that stayed empty.
  ~LogFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// The subfolder `repeat-N`.
  [[nodiscard]] LogFolder for_repeat(Int number) const;

  /// For `--logfile`.
  [[nodiscard]] std::string file_template() const;

  /// By processor.
  [[nodiscard]] std::vector<results::Log> read() const;

 private:
  enum class Kind : std::uint8_t { kChosen, kDefault, kRepeat };

  LogFolder(const LogFolder& parent, Int repeat);

  [[nodiscard]] std::vector<std::filesystem::path> files(const std::filesystem::path& folder) const;
  void set_earlier_logs_aside() const;

  std::string program_name_;
  std::filesystem::path path_;
  Kind kind_;
};

}  // namespace parlance::cli
