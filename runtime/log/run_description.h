#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runtime/log/entry.h"
#include "runtime/log/expectation.h"
#include "runtime/values/data_files.h"
#include "runtime/values/error.h"

namespace parlance::log {

/// A larger data file is logged by its size and checksum only, with a warning.
inline constexpr std::size_t kLargestEmbeddedFileBytes = std::size_t{64} * 1024;

/// A file that STATIC_FILE_DATA read, as it was on the disk.
struct DataFile {
  std::string path;
  std::string bytes;
};

/// What a log says about the run.
struct RunDescription {
  std::string version;  ///< Parlance's: `0.1.0`
  std::string backend;  ///< `c_mpi (C++ + MPI)`
  std::vector<std::string> command_line;
  Int task_count = 1;
  std::string execution_id;
  /// Help text and final value of the options that the backend adds, such as the seed. The log adds
  /// `Log-file template` unless it is among them.
  Entries standard_options;
  /// The same for the program's own options. Their keys are the user's text, so they are kept from posing as ours.
  Entries program_options;
  std::vector<int> untrapped_signals;
  std::vector<std::string> comments;  ///< the values of `--comment`, unexpanded
  Entries backend_entries;
  std::vector<std::string> warnings;
  std::string source_name;
  std::string source;
  std::vector<DataFile> data_files;
  std::span<const ExpectationSpec> expectations;  ///< these must outlive the log
};

/// Adds the files of STATIC_FILE_DATA as planning saw them. One that cannot be read draws a warning, since the program
/// may never ask for it.
template <typename Paths>
void add_data_files(RunDescription& run, const Paths& paths, values::DataFiles& files) {
  for (const std::string_view path : paths) {
    try {
      run.data_files.push_back({std::string(path), files.bytes(path)});
    } catch (const Error& error) {
      run.warnings.push_back(std::string(error.what()) + ", so the log does not hold it");
    }
  }
}

}  // namespace parlance::log
