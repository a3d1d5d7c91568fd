#include "runtime/log/prologue.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/log/comments.h"
#include "runtime/log/encoding.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/log/value_styles.h"

namespace parlance::log {
namespace {

/// A multiple of three, so that only a file's last part is padded.
constexpr std::size_t kBytesPerPart = 768;

/// Readers act on keys that start so, even in a log where we have not written them.
constexpr auto kReservedStarts = std::to_array<std::string_view>(
    {kWarningKey, kSpaceBeforeSourceKey, kSpaceAfterSourceKey, kExactLineKey, kUnplacedCellsKey, "Program aborted",
     "Program exited", "Processor (0<=P<tasks)", "Log completion time", "Elapsed time"});

void append(Entries& entries, const Entries& more) { entries.insert(entries.end(), more.begin(), more.end()); }

bool has_key(const Entries& entries, std::string_view key) {
  return std::ranges::find(entries, key, &Entry::key) != entries.end();
}

/// Lines for keys that the user chose. One that could be taken for ours is written as `KIND "KEY"`.
std::string foreign_lines(const Entries& entries, const Entries& ours, const char* kind) {
  std::string text;
  for (const auto& [key, value] : entries) {
    const std::string plain(trim(without_controls(key)));
    const bool poses = has_key(ours, plain) ||
                       (plain.starts_with(kDataFileKey) && plain.find_first_of("0123456789") == kDataFileKey.size()) ||
                       std::ranges::any_of(kReservedStarts, [&](auto start) { return plain.starts_with(start); });
    text += key_line(poses ? std::string(kind).append(" \"").append(plain).append("\"") : key, value);
  }
  return text;
}

/// Up to the program's own options.
Entries leading_entries(const RunDescription& run, const SystemFacts& facts, std::string_view file_template,
                        Int processor) {
  Entries entries{{std::string(kFormatKey), std::to_string(kFormatVersion)},
                  {"Parlance version", run.version},
                  {"coNCePTuaL version", "Parlance " + run.version},
                  {"coNCePTuaL backend", run.backend},
                  {"Executable name", facts.executable},
                  {"Working directory", facts.working_directory},
                  {"Command line", command_line_text(run.command_line)},
                  {"Number of tasks", std::to_string(run.task_count)},
                  {std::string(kRankKey), std::to_string(processor)},
                  {"Unique execution identifier", run.execution_id}};
  append(entries, facts.machine);
  append(entries, run.standard_options);
  if (!has_key(run.standard_options, kTemplateKey)) {
    entries.push_back({std::string(kTemplateKey), std::string(file_template)});
  }
  return entries;
}

void add_data_files(std::span<const DataFile> files, Entries& entries, std::vector<std::string>& warnings) {
  int number = 0;
  for (const auto& [path, bytes] : files) {
    const std::string key = std::string(kDataFileKey) + std::to_string(++number);
    entries.push_back({key, escape(path)});
    entries.push_back({key + std::string(kSizeSuffix), size_text(bytes.size())});
    entries.push_back({key + std::string(kChecksumSuffix), std::to_string(checksum(bytes))});
    if (bytes.size() > kLargestEmbeddedFileBytes) {
      warnings.push_back("the data file " + path + " is larger than " +
                         std::to_string(kLargestEmbeddedFileBytes >> 10) +
                         " KiB, so the log has only its size and checksum; keep the file to repeat this run");
      entries.push_back({std::string(kWarningKey), warnings.back()});
      continue;
    }
    for (std::size_t at = 0; at < bytes.size(); at += kBytesPerPart) {
      entries.push_back({key + std::string(kContentsSuffix) + std::to_string(at / kBytesPerPart + 1),
                         to_base64(std::string_view(bytes).substr(at, kBytesPerPart))});
    }
  }
}

/// The source section's lines. Whatever they cannot show goes to `entries`, so that every byte can be recovered.
std::string source_lines(std::string_view source, Entries& entries) {
  const std::string_view program = trim(source);
  const auto start = static_cast<std::size_t>(program.data() - source.data());
  if (start != 0) {
    entries.push_back({std::string(kSpaceBeforeSourceKey), escape(source.substr(0, start))});
  }
  if (const std::string_view after = source.substr(start + program.size()); after != "\n") {
    entries.push_back({std::string(kSpaceAfterSourceKey), escape(after)});
  }
  std::string text;
  int number = 0;
  for (const std::string_view line : split(program, "\n")) {
    ++number;
    const std::string exact = std::string(kIndent).append(line);
    const std::string shown = safe_line(exact);
    if (shown != exact + "\n") {
      entries.push_back({std::string(kExactLineKey) + std::to_string(number), escape(line)});
    }
    text += shown;
  }
  return text;
}

std::string section_title(std::string_view title) {
  return "#\n" + safe_line(title) + "# " + std::string(title.size() - 2, '-') + "\n";
}

}  // namespace

Prologue make_prologue(const RunDescription& run, const SystemFacts& facts, const Settings& settings,
                       std::string_view file_template, Int processor) {
  Prologue prologue;
  const Entries leading = leading_entries(run, facts, file_template, processor);

  Entries trailing{{"List of signals that should not be trapped", number_set_text(run.untrapped_signals)},
                   {"Log-file checkpointing interval",
                    settings.checkpoint_seconds == 0 ? "infinite" : duration_text(settings.checkpoint_seconds)}};
  append(trailing, expand_comments(run.comments, settings.may_start_child));
  append(trailing, run.backend_entries);
  for (const std::string& warning : run.warnings) {
    trailing.push_back({std::string(kWarningKey), warning});
  }
  trailing.push_back({"Source file", run.source_name});
  const std::string source = source_lines(run.source, trailing);
  add_data_files(run.data_files, trailing, prologue.warnings);
  trailing.push_back({"Log creator", facts.user});
  trailing.push_back({"Log creation time", date_text(std::time(nullptr))});

  Entries ours = leading;
  append(ours, trailing);
  const std::string rule = "# " + std::string(kBanner.size() - 2, '=') + "\n";
  prologue.text = safe_line(kSeparator) + rule + safe_line(kBanner) + rule + key_lines(leading) +
                  foreign_lines(run.program_options, ours, "Option") + key_lines(trailing) +
                  section_title(kEnvironmentTitle) + foreign_lines(facts.logged_environment, ours, "Variable") +
                  section_title(kSourceTitle) + source + "#\n" + safe_line(kSeparator);

  for (const Entries* entries : {&leading, &run.program_options, &std::as_const(trailing), &facts.environment}) {
    append(prologue.values, *entries);
  }
  return prologue;
}

}  // namespace parlance::log
