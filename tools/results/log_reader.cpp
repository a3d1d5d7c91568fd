#include "tools/results/log_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/values/error.h"
#include "tools/results/attachments.h"
#include "tools/results/epilogue_reader.h"
#include "tools/results/log_files.h"
#include "tools/results/log_texts.h"
#include "tools/results/processor_set.h"
#include "tools/results/sections.h"

namespace parlance::results {
namespace {

void add_entry(const KeyLine& line, log::Entries& entries, Log& log) {
  if (line.key == log::kWarningKey) {
    log.warnings.emplace_back(line.value);
  } else {
    entries.push_back({std::string(line.key), std::string(line.value)});
  }
}

void add_entries(std::span<const KeyLine> lines, log::Entries& entries, Log& log) {
  entries.reserve(lines.size());
  for (const KeyLine& line : lines) {
    add_entry(line, entries, log);
  }
}

void read_epilogue(const Sections& sections, Log& log, Faults& faults) {
  log.ending = sections.ending;
  for (std::size_t i = 0; i < sections.abort_message.size(); ++i) {
    log.abort_message.append(i == 0 ? "" : "\n").append(sections.abort_message[i]);
  }
  const bool has_moved_cells = sections.has_damaged_tables || std::ranges::any_of(log.tables, [](const Table& each) {
                                 return !each.lost_rows.empty();
                               });
  for (const KeyLine& line : sections.epilogue) {
    // It names its cells by their position.
    if (has_moved_cells && line.key.starts_with(log::kExtremeKey)) {
      continue;
    }
    try {
      if (!read_structured_entry({std::string(line.key), std::string(line.value)}, log)) {
        add_entry(line, log.epilogue, log);
      }
    } catch (const Error& error) {
      faults.add_damage(line.line, error.what());
    }
  }
}

/// The last number in the name, where the usual templates put it.
Int processor_in_name(const std::filesystem::path& file) {
  constexpr std::string_view kDigits = "0123456789";
  std::string name = file.filename();
  name.resize(name.find_last_of(kDigits) + 1);
  return processor_number(name.substr(name.find_last_not_of(kDigits) + 1)).value_or(0);
}

Log parse_decoded_log(std::string_view text, const std::string& name) {
  std::optional<Log> log;
  const auto refuse = [](const std::string& fault) { throw Error("cannot read the log " + fault); };
  for_each_log(text, name, refuse, [&](const LogText& part) {
    if (part.is_merged()) {
      throw Error(name + " is a merged log; give the logs of the single processors instead");
    }
    if (log) {
      refuse(part.place(1) + ": a second log starts here; each needs a file of its own");
    }
    Faults faults;
    log = salvage_log(part, faults);
    if (const auto fault = std::ranges::find(faults.listed(), true, &Faults::Fault::is_damage);
        fault != faults.listed().end()) {
      refuse(fmt::format("{}, at line {}: {}", name, part.first_line + fault->line - 1, fault->text));
    }
  });
  return std::move(log).value();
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

Log salvage_log(const LogText& text, Faults& faults) {
  Sections sections = split_sections(text.text);
  check_format(sections, text.file);
  faults = std::move(sections.faults);
  Log log{.name = std::string(text.file)};
  log.processor = sections.processor ? *sections.processor : processor_in_name(log.name);
  if (!sections.processor) {
    faults.add_damage(sections.prologue_lines, fmt::format("the prologue has no '{}'; it is taken for processor {}",
                                                           log::kRankKey, log.processor));
  }
  add_entries(sections.prologue, log.prologue, log);
  add_entries(sections.environment, log.environment, log);
  if (sections.has_whole_prologue) {
    restore_source(sections.source, log);
  }
  for (const TableLines& table : sections.tables) {
    log.tables.push_back(table_of(table, faults));
  }
  read_epilogue(sections, log, faults);
  restore_data_files(log, [&](std::size_t number, const std::string& fault) {
    const auto line =
        std::ranges::find(sections.prologue, fmt::format("{}{}", log::kDataFileKey, number), &KeyLine::key);
    faults.add_damage(line == sections.prologue.end() ? sections.prologue_lines : line->line, fault);
  });
  return log;
}

Log parse_log(std::string_view text, const std::string& name) {
  return parse_decoded_log(decode_log(std::string(text), name), name);
}

Log read_log(const std::filesystem::path& path) { return parse_decoded_log(read_log_file(path), path); }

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
