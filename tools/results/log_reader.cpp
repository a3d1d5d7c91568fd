#include "tools/results/log_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "runtime/log/kernel_files.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"
#include "tools/results/attachments.h"
#include "tools/results/epilogue_reader.h"
#include "tools/results/table_reader.h"

namespace parlance::results {
namespace {

/// The whole lines of a text. A last line without its newline was torn, and may end in half a number.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text.substr(0, text.rfind('\n') + 1)) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool at_comment() const { return rest_.starts_with('#'); }
  [[nodiscard]] std::string_view peek() const { return rest_.substr(0, rest_.find('\n')); }
  [[nodiscard]] std::size_t taken() const { return taken_; }

  std::string_view take() {
    const std::string_view line = peek();
    rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
    ++taken_;
    return line;
  }

 private:
  std::string_view rest_;
  std::size_t taken_ = 0;
};

std::optional<log::Entry> entry_of(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (!line.starts_with("# ") || colon == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view value = line.substr(colon + 1);
  return log::Entry{std::string(line.substr(2, colon - 2)), std::string(value.substr(value.starts_with(' ') ? 1 : 0))};
}

void add_entry(log::Entry entry, log::Entries& entries, Log& log) {
  if (entry.key == log::kWarningKey) {
    log.warnings.push_back(std::move(entry.value));
  } else {
    entries.push_back(std::move(entry));
  }
}

void check_banner(std::string_view text, const std::string& name) {
  Lines lines(text.substr(0, 1024));
  const bool starts_well = lines.take() == log::kSeparator;
  while (starts_well && !lines.at_end()) {
    const std::string_view line = lines.take();
    if (line == log::kBanner) {
      return;
    }
    if (line == "# Merged coNCePTuaL log file") {
      throw Error(name + " is a merged log; give the logs of the single processors instead");
    }
  }
  throw Error(fmt::format("{} is not a log file: {}", name,
                          text.empty() ? "it is empty" : fmt::format("it has no '{}' at its head", log::kBanner)));
}

void read_prologue(Lines& lines, Log& log) {
  enum class Section : std::uint8_t { kKeys, kEnvironment, kSource } section = Section::kKeys;
  std::vector<std::string_view> source;
  lines.take();
  while (!lines.at_end()) {
    const std::string_view line = lines.take();
    if (line == log::kSeparator) {
      // Half a program would pass for the program, so only a whole prologue has one.
      restore_source(source, log);
      return;
    }
    if (!line.starts_with('#')) {
      throw Error("a line of the prologue must start with '#'");
    }
    if (line == log::kEnvironmentTitle || line == log::kSourceTitle) {
      section = line == log::kSourceTitle ? Section::kSource : Section::kEnvironment;
    } else if (section == Section::kSource) {
      // An editor may have stripped the spaces from an empty line.
      if (line.starts_with(log::kIndent) || (line == "#" && !lines.at_end() && lines.peek() != log::kSeparator)) {
        source.push_back(line.substr(std::min(line.size(), log::kIndent.size())));
      }
    } else if (auto entry = entry_of(line)) {
      add_entry(*std::move(entry), section == Section::kKeys ? log.prologue : log.environment, log);
    }
  }
}

/// Up to the first comment line. Rows that a killed process had not finished writing stand behind one.
void read_tables(Lines& lines, Log& log) {
  const auto at_data = [&lines] { return !lines.at_end() && !lines.at_comment(); };
  while (at_data()) {
    const std::string_view headings = lines.take();
    if (headings.empty() || lines.at_end()) {
      continue;
    }
    Table& table = log.tables.emplace_back(read_table_header(headings, lines.take()));
    for (std::size_t row = 0; at_data() && !lines.peek().empty(); ++row) {
      read_row(lines.take(), row, table);
    }
  }
}

void read_epilogue(Lines& lines, Log& log) {
  if (lines.at_end()) {
    return;
  }
  if (lines.take() != log::kSeparator) {
    // Only a kill leaves anything else here, and then the log does not go on to end normally.
    for (Lines rest = lines; !rest.at_end();) {
      if (rest.take() == log::kExitedNormally) {
        throw Error("there is a comment among the tables");
      }
    }
    return;
  }
  const std::string_view status = lines.at_end() ? "" : lines.take();
  if (status == log::kExitedNormally) {
    log.ending = Ending::kNormal;
  } else if (status == log::kAborted) {
    log.ending = Ending::kAborted;
    for (bool first = true; lines.peek().starts_with(log::kIndent); first = false) {
      log.abort_message.append(first ? "" : "\n").append(lines.take().substr(log::kIndent.size()));
    }
  }
  while (!lines.at_end()) {
    const std::string_view line = lines.take();
    if (line == log::kBanner) {
      throw Error("a second log starts here; each needs a file of its own");
    }
    auto entry = entry_of(line);
    if (entry && entry->key == log::kUnplacedCellsKey && !log.tables.empty()) {
      read_unplaced_cells(entry->value, log.tables.back());
    } else if (entry && !read_structured_entry(*entry, log)) {
      add_entry(*std::move(entry), log.epilogue, log);
    }
  }
}

void check_identity(Log& log) {
  if (const auto format = log.find(log::kFormatKey); format && *format != std::to_string(log::kFormatVersion)) {
    throw Error(fmt::format("its format is number {}, which needs a newer Parlance", log::without_controls(*format)));
  }
  const auto rank = std::ranges::find(log.prologue, log::kRankKey, &log::Entry::key);
  const auto number = rank == log.prologue.end() ? std::nullopt : log::leading_number(rank->value);
  if (!number) {
    throw Error(fmt::format("the prologue has no '{}'", log::kRankKey));
  }
  log.processor = static_cast<Int>(*number);
}

}  // namespace

std::optional<std::string> Log::find(std::string_view key) const {
  std::optional<std::string> value;
  for (const log::Entries* entries : {&prologue, &epilogue}) {
    for (const log::Entry& entry : *entries) {
      if (entry.key == key) {
        value = entry.value;
      }
    }
  }
  return value;
}

Log parse_log(std::string_view text, const std::string& name) {
  std::string decoded;
  if (!text.starts_with(std::string(log::kSeparator) + "\n")) {
    // A log that came by mail or through an editor may have other line ends or a byte-order mark.
    try {
      decoded = values::decode_text(text);
    } catch (const Error& error) {
      throw Error(fmt::format("{} is not a log file: {}", name, error.what()));
    }
    text = decoded;
  }
  check_banner(text, name);

  Log log{.name = name};
  Lines lines(text);
  try {
    read_prologue(lines, log);
    check_identity(log);
    read_tables(lines, log);
    read_epilogue(lines, log);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot read the log {}, at line {}: {}", name, lines.taken(), error.what()));
  }
  try {
    restore_data_files(log);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot read the log {}: {}", name, error.what()));
  }
  return log;
}

Log read_log(const std::filesystem::path& path) {
  constexpr std::size_t kLargestLogBytes = std::size_t{4095} << 20;
  return parse_log(values::read_file(path, kLargestLogBytes), path);
}

std::vector<Log> read_log_folder(const std::filesystem::path& folder) {
  std::vector<Log> logs;
  try {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().extension() == ".log" && file.is_regular_file() && file.file_size() != 0) {
        logs.push_back(read_log(file.path()));
      }
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw Error(fmt::format("cannot read the folder {}: {}", folder.string(), error.code().message()));
  }
  std::ranges::sort(logs, {}, [](const Log& log) { return std::tie(log.processor, log.name); });
  return logs;
}

}  // namespace parlance::results
