#pragma once

// The parts of one processor's log, as views of its text. Whatever is damaged is left out and listed among the faults.

#include <optional>
#include <string_view>
#include <vector>

#include "tools/results/faults.h"
#include "tools/results/log_reader.h"
#include "tools/results/table_reader.h"

namespace parlance::results {

struct KeyLine {
  std::string_view key;
  std::string_view value;
  std::size_t line = 0;
};

struct Sections {
  std::optional<Int> processor;
  std::vector<KeyLine> prologue;  ///< warnings are keys here, as in the epilogue
  std::vector<KeyLine> environment;
  std::vector<std::string_view> source;  ///< empty unless the prologue is whole
  std::vector<TableLines> tables;        ///< with the cells that a killed run left in its epilogue
  std::vector<KeyLine> epilogue;
  Ending ending = Ending::kCutShort;
  std::vector<std::string_view> abort_message;
  std::size_t prologue_lines = 0;
  bool has_whole_prologue = false;
  bool has_damaged_tables = false;
  Faults faults;

  /// The last value of a key of the prologue.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
};

[[nodiscard]] Sections split_sections(std::string_view text);

/// Throws Error if the log is of a format that only a later release can read.
void check_format(const Sections& sections, std::string_view file);

}  // namespace parlance::results
