#pragma once

// One processor's log, from Parlance or coNCePTuaL. docs/logs.md describes it; runs.h reads whatever users have.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/entry.h"
#include "runtime/log/printed_column.h"
#include "runtime/log/until.h"
#include "runtime/log/verdict.h"
#include "runtime/values/kinds.h"

namespace parlance::results {

struct Column {
  std::string heading;
  std::string aggregate;  ///< the label without its parentheses: `only value`
  std::vector<double> values;
  std::vector<log::Origin> origins;  ///< of a minimum or maximum across tasks, from the first row on

  bool operator==(const Column&) const = default;
};

/// Columns fill from the top independently, so their lengths may differ.
struct Table {
  std::vector<Column> columns;
  std::vector<std::size_t> lost_rows;  ///< where damaged rows stood in the log, from 0; the rows below have moved up

  bool operator==(const Table&) const = default;
};

struct DataFile {
  std::string path;
  std::uint64_t size_bytes = 0;
  std::uint32_t checksum = 0;        ///< as cksum(1) prints it
  std::optional<std::string> bytes;  ///< absent if the file was too large, or the log is cut short within it
};

enum class Ending : std::uint8_t {
  kNormal,
  kAborted,   ///< by an error or a signal, SIGKILL included
  kCutShort,  ///< the file stops before it says how the run ended
};

struct Log {
  std::string name;  ///< the file it came from
  Int processor = 0;
  log::Entries prologue;  ///< without warnings and the contents of data files
  log::Entries environment;
  log::Entries epilogue;  ///< without warnings and what has a place of its own here
  std::vector<std::string> warnings;
  std::string source;
  std::vector<DataFile> data_files;
  std::vector<Table> tables;
  std::vector<log::Verdict> verdicts;  ///< of the whole run if it ended normally; otherwise this processor's failures
  std::vector<log::UntilLoop> until_loops;
  Ending ending = Ending::kCutShort;
  std::string abort_message;

  /// The last value of a key of the prologue or the epilogue.
  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
};

struct LogText;
class Faults;

/// Leaves out what is damaged and lists it in `faults`. Throws Error if the log is of a later format.
[[nodiscard]] Log salvage_log(const LogText& text, Faults& faults);

/// For a log that was just written. One that is cut short gives its whole rows. Throws Error, naming `name`, if the
/// text is not one processor's log or is damaged.
[[nodiscard]] Log parse_log(std::string_view text, const std::string& name);

[[nodiscard]] Log read_log(const std::filesystem::path& path);

/// Every `*.log` in a folder, by processor. A file without a byte in it, left by a processor that was stopped as it
/// started, is passed over.
[[nodiscard]] std::vector<Log> read_log_folder(const std::filesystem::path& folder);

}  // namespace parlance::results
