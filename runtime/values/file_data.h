#pragma once

#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::values {

class DataFiles;

/// The arguments of FILE_DATA.
struct FileCell {
  std::string_view path;
  Int column = 1;
  Int row = 1;
  std::string_view column_separators = " \t";
  std::string_view row_separators = "\n";
};

/// These throw Error, naming the file, if it or the cell does not exist.
Int file_integer(DataFiles& files, const FileCell& cell);
double file_real(DataFiles& files, const FileCell& cell);

}  // namespace parlance::values
