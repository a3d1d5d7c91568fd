#include "tools/results/sections.h"

#include <algorithm>

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/values/error.h"
#include "tools/results/log_texts.h"

namespace parlance::results {
namespace {

bool is_separator(std::string_view line) {
  return line.starts_with(log::kSeparator) && line.find_first_not_of("# \t\r") == std::string_view::npos;
}

bool is_status(std::string_view line) {
  return line.starts_with(log::kExitedNormally) || line.starts_with(log::kAborted);
}

/// The whole lines of a text. A last line without its newline was torn, and may end in half a number.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text), torn_(text.substr(text.rfind('\n') + 1)) {
    if (is_separator(torn_)) {
      torn_ = {};
    }
    rest_.remove_suffix(torn_.size());
    look_ahead();
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::string_view peek() const { return next_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::size_t taken() const { return taken_; }
  [[nodiscard]] bool is_torn() const { return !torn_.empty(); }

  std::string_view take() {
    const std::string_view line = next_;
    rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
    ++taken_;
    look_ahead();
    return line;
  }

 private:
  void look_ahead() { next_ = rest_.substr(0, rest_.find('\n')); }

  std::string_view rest_;
  std::string_view torn_;
  std::string_view next_;
  std::size_t taken_ = 0;
};

class Splitter {
 public:
  explicit Splitter(std::string_view text) : lines_(text) {}

  Sections split() && {
    read_prologue();
    sections_.prologue_lines = lines_.taken();
    if (read_tables()) {
      read_epilogue();
    }
    return std::move(sections_);
  }

 private:
  void damage(std::string text) { sections_.faults.add_damage(lines_.taken(), std::move(text)); }

  void add_key(std::string_view line, std::vector<KeyLine>& keys) {
    const std::size_t colon = line.find(':');
    if (line.starts_with("# ") && colon != std::string_view::npos) {
      const std::string_view value = line.substr(colon + 1);
      keys.push_back({line.substr(2, colon - 2), value.substr(value.starts_with(' ') ? 1 : 0), lines_.taken()});
    }
  }

  void read_prologue() {
    enum class Part : std::uint8_t { kKeys, kEnvironment, kSource } part = Part::kKeys;
    std::vector<std::string_view> source;
    bool is_source_whole = true;
    if (is_separator(lines_.peek())) {
      lines_.take();
    }
    while (!lines_.at_end() && !is_status(lines_.peek())) {
      if (lines_.peek().starts_with('"')) {
        sections_.faults.add_damage(lines_.taken() + 1, "a table starts before the prologue has ended");
        return;
      }
      const std::string_view line = lines_.take();
      if (is_separator(line)) {
        // Half a program would pass for the program, so only a whole prologue has one.
        sections_.has_whole_prologue = is_source_whole;
        sections_.source = is_source_whole ? std::move(source) : std::vector<std::string_view>();
        return;
      }
      if (!line.starts_with('#')) {
        if (!log::trim(line).empty()) {
          is_source_whole = is_source_whole && part != Part::kSource;
          damage(std::string("a line of the prologue must start with '#'") +
                 (part == Part::kSource ? "; the source is left out" : ""));
        }
      } else if (line.starts_with(log::kSourceTitle) && log::trim(line) == log::kSourceTitle) {
        part = Part::kSource;
      } else if (line.starts_with(log::kEnvironmentTitle) && log::trim(line) == log::kEnvironmentTitle) {
        part = Part::kEnvironment;
      } else if (part != Part::kSource) {
        add_key(line, part == Part::kKeys ? sections_.prologue : sections_.environment);
        sections_.processor = sections_.processor || part != Part::kKeys ? sections_.processor : processor_on(line);
      } else if (line.starts_with(log::kIndent) || (line == "#" && !is_separator(lines_.peek()))) {
        // An editor may have stripped the spaces from an empty line.
        source.push_back(line.substr(std::min(line.size(), log::kIndent.size())));
      } else if (line.find_first_not_of("#- \r") != std::string_view::npos && !source.empty()) {
        is_source_whole = false;
        damage("a line of the source is not indented; the source is left out");
      }
    }
  }

  /// False if nothing after the tables can be trusted.
  bool read_tables() {
    while (!lines_.at_end() && !is_status(lines_.peek())) {
      const std::string_view line = log::trim(lines_.take());
      if (is_separator(line)) {
        break;
      }
      if (line.empty()) {
        follows_gap_ = true;
      } else if (starts_table(line)) {
        start_table(line);
      } else if (!line.starts_with('#')) {
        add_row(line);
      } else if (ends_normally()) {
        table_damage("there is a comment among the tables");
      } else {
        // Parlance hides the rows that it has not finished behind such a line. coNCePTuaL leaves the rest of an
        // epilogue.
        sections_.faults.add_early_end(lines_.taken(), "the tables break off here, as they do when a run is killed");
        has_warned_of_end_ = true;
        add_key(line, sections_.epilogue);
        return !sections_.find(log::kFormatKey);
      }
    }
    return true;
  }

  /// Within a table, a lone line with a quote is a damaged row.
  [[nodiscard]] bool starts_table(std::string_view line) const {
    const bool is_within_table = state_ == TableState::kOpen && !follows_gap_;
    return line.starts_with('"') && !(is_within_table && line.find('"', 1) == std::string_view::npos);
  }

  bool ends_normally() {
    if (!ends_normally_) {
      ends_normally_ = lines_.rest().find("\n" + std::string(log::kExitedNormally)) != std::string_view::npos;
    }
    return *ends_normally_;
  }

  void table_damage(std::string text) {
    sections_.has_damaged_tables = true;
    damage(std::move(text));
  }

  void start_table(std::string_view headings) {
    follows_gap_ = false;
    state_ = TableState::kLost;
    if (lines_.at_end()) {
      return;
    }
    try {
      const std::size_t line = lines_.taken();
      const std::string_view labels = log::trim(lines_.peek()).starts_with('"') ? log::trim(lines_.take()) : "";
      sections_.tables.push_back(read_table_header(headings, labels));
      sections_.tables.back().line = line;
      state_ = TableState::kOpen;
    } catch (const Error& error) {
      table_damage(std::string(error.what()) + "; the table is left out");
    }
  }

  /// After a kill, coNCePTuaL's last row may be followed by the tail of an epilogue's line. Two of those end in digits.
  [[nodiscard]] bool may_be_torn_epilogue(std::string_view line) const {
    constexpr std::size_t kYearDigits = 4;
    const std::string_view next = lines_.peek();
    return (next.starts_with("# Peak memory allocation:") ||
            (next.starts_with("# Elapsed time:") && line.size() <= kYearDigits)) &&
           line.find_first_not_of("0123456789") == std::string_view::npos;
  }

  void add_row(std::string_view line) {
    if (state_ != TableState::kOpen) {
      if (state_ == TableState::kNone || follows_gap_) {
        table_damage("a table must start with two lines of quoted headings and labels; the table is left out");
      }
      state_ = TableState::kLost;
      follows_gap_ = false;
      return;
    }
    TableLines& table = sections_.tables.back();
    try {
      if (may_be_torn_epilogue(line)) {
        throw Error("this may be the end of a torn line");
      }
      check_row(line, table.headings.size());
      table.rows.push_back({line, lines_.taken()});
      if (follows_gap_) {
        table_damage("a row follows an empty line; it is taken to continue the table above");
      }
    } catch (const Error& error) {
      if (follows_gap_) {
        state_ = TableState::kLost;
        table_damage("a table must start with two lines of quoted headings and labels; the table is left out");
      } else {
        table.rows.push_back({{}, lines_.taken()});
        table_damage(std::string(error.what()) + "; the row is left out");
      }
    }
    follows_gap_ = false;
  }

  void read_epilogue() {
    bool is_closed = false;
    while (!lines_.at_end()) {
      const std::string_view line = lines_.take();
      if (line.starts_with(log::kExitedNormally)) {
        sections_.ending = Ending::kNormal;
      } else if (line.starts_with(log::kAborted)) {
        sections_.ending = Ending::kAborted;
        while (lines_.peek().starts_with(log::kIndent)) {
          sections_.abort_message.push_back(lines_.take().substr(log::kIndent.size()));
        }
      } else if (is_separator(line)) {
        is_closed = true;
      } else if (line.starts_with('#')) {
        add_epilogue_key(line);
      } else if (!log::trim(line).empty() && !has_warned_of_end_) {
        // A kill can tear the provisional epilogue.
        sections_.faults.add_early_end(lines_.taken(), "text after the tables is left out");
        has_warned_of_end_ = true;
      }
    }
    if (!is_closed && !has_warned_of_end_) {
      sections_.faults.add_early_end(lines_.taken() + (lines_.is_torn() ? 1 : 0),
                                     lines_.is_torn() ? "the log is cut short within this line, which is left out"
                                                      : "the log is cut short after this line");
    } else if (sections_.ending == Ending::kAborted && sections_.source.empty() && sections_.environment.empty() &&
               sections_.tables.empty()) {
      sections_.faults.add_early_end(sections_.prologue_lines, "the prologue stops early, because the run was aborted");
    }
  }

  void add_epilogue_key(std::string_view line) {
    std::vector<KeyLine>& keys = sections_.epilogue;
    add_key(line, keys);
    if (keys.empty() || keys.back().key != log::kUnplacedCellsKey || sections_.tables.empty()) {
      return;
    }
    try {
      if (sections_.has_damaged_tables) {
        throw Error("the cells continue a damaged table");
      }
      read_unplaced_cells(keys.back().value, sections_.tables.back());
    } catch (const Error& error) {
      damage(std::string(error.what()) + "; they are left out");
    }
    keys.pop_back();
  }

  enum class TableState : std::uint8_t { kNone, kOpen, kLost };

  Lines lines_;
  Sections sections_;
  TableState state_ = TableState::kNone;
  bool follows_gap_ = false;
  bool has_warned_of_end_ = false;
  std::optional<bool> ends_normally_;
};

}  // namespace

std::optional<std::string_view> Sections::find(std::string_view key) const {
  const auto found = std::find_if(prologue.rbegin(), prologue.rend(), [key](auto& each) { return each.key == key; });
  return found == prologue.rend() ? std::nullopt : std::optional(found->value);
}

void check_format(const Sections& sections, std::string_view file) {
  if (const auto format = sections.find(log::kFormatKey);
      format && log::trim(*format) != std::to_string(log::kFormatVersion)) {
    throw Error("cannot read the log " + std::string(file) + ": its format is number " +
                log::without_controls(*format) + ", which needs a newer Parlance");
  }
}

Sections split_sections(std::string_view text) { return Splitter(text).split(); }

}  // namespace parlance::results
