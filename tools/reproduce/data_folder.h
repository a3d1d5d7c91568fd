#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "support/files.h"
#include "tools/reproduce/recipe.h"

namespace parlance::reproduce {

/// Creates the folder for PARLANCE_DATA_DIR, with the recorded data files. Whatever their paths, all lie directly in
/// it.
void write_data_folder(const Recipe& recipe, const std::filesystem::path& folder);

/// While one lives, programs that this process interprets read the recorded data files, and no other file.
class RecordedData {
 public:
  explicit RecordedData(const Recipe& recipe);
  RecordedData(const RecordedData&) = delete;
  RecordedData& operator=(const RecordedData&) = delete;
  ~RecordedData();

 private:
  support::TemporaryFolder folder_;
  std::optional<std::string> earlier_;
};

}  // namespace parlance::reproduce
