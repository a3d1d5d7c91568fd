#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/values/file_data.h"

namespace parlance::values {

/// The tables that FILE_DATA reads.
class DataFiles {
 public:
  static constexpr std::size_t kLargestFile = std::size_t{1} << 30;

  enum class Reading : std::uint8_t {
    kOnce,    ///< for planning, which must see the same data each time it is done
    kAfresh,  ///< for run-time expressions
  };

  /// Told, once for each file, of a cell that is not simply a number: the language takes its numeric prefix, or 0.
  using Warn = std::function<void(const std::string&)>;

  DataFiles(Reading reading, Warn warn) : reading_(reading), warn_(std::move(warn)) {}

  /// The file exactly as it was read. Throws Error if it cannot be.
  const std::string& bytes(std::string_view path) { return load(path).bytes; }

  Int integer(const FileCell& cell);
  double real(const FileCell& cell);

 private:
  struct File {
    std::string bytes;
    std::string text;
    std::vector<std::size_t> row_starts;  ///< and the end of the last row
  };

  const File& load(std::string_view path);
  std::string find(const FileCell& cell);
  void warn_of(const FileCell& cell, const std::string& text, const std::string& value);

  Reading reading_;
  Warn warn_;
  std::map<std::string, File, std::less<>> files_;
  std::set<std::string, std::less<>> warned_;
};

}  // namespace parlance::values
