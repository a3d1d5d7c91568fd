#include "tools/reproduce/data_folder.h"

#include <cstdlib>

#include "runtime/values/data_folder.h"

namespace parlance::reproduce {

void write_data_folder(const Recipe& recipe, const std::filesystem::path& folder) {
  support::make_folder(folder);
  for (const results::DataFile& file : recipe.data_files) {
    support::write_file(folder / values::name_in_data_folder(file.path), *file.bytes);
  }
}

RecordedData::RecordedData(const Recipe& recipe) {
  write_data_folder(recipe, folder_.path());
  if (const char* earlier = std::getenv(values::kDataFolderVariable)) {
    earlier_ = earlier;
  }
  ::setenv(values::kDataFolderVariable, folder_.path().c_str(), 1);
}

RecordedData::~RecordedData() {
  earlier_ ? ::setenv(values::kDataFolderVariable, earlier_->c_str(), 1) : ::unsetenv(values::kDataFolderVariable);
}

}  // namespace parlance::reproduce
