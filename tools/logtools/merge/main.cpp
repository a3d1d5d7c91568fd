#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "runtime/log/layout.h"
#include "runtime/values/error.h"
#include "tools/logtools/common/inputs.h"
#include "tools/logtools/common/tool.h"
#include "tools/logtools/merge/merger.h"
#include "tools/results/log_files.h"
#include "tools/results/missing_logs.h"
#include "tools/results/sections.h"

namespace parlance::logtools {
namespace {

constexpr std::string_view kHelp = R"(
Folds the logs of one run into one file, which ncptl-logunmerge takes apart again.
A FILE may be a folder, or @LIST for a file of names.

  -o, --output=FILE   instead of standard output
  -s, --simplify      for spotting odd nodes; the output cannot be unmerged
                        -s     only the lines that differ
                        -ss    but not those that differ in every log
                        -sss   round numbers to two digits first
                        -ssss  print how many ranks have a line, not which
  -u, --usage; -h, --help; -m, --man
)";

/// Admits only the logs of one execution, each processor's once.
class Roll {
 public:
  Int admit(const results::LogText& log) {
    const std::string file(log.file);
    if (log.is_merged()) {
      throw Error(file + " is already merged");
    }
    const results::Sections sections = results::split_sections(log.text);
    if (!sections.processor) {
      throw Error(fmt::format("{} has no '{}'", file, log::kRankKey));
    }
    if (const auto identifier = sections.find("Unique execution identifier")) {
      if (!identifier_) {
        identifier_ = {file, std::string(*identifier)};
      } else if (identifier_->value != *identifier) {
        throw Error(fmt::format("{} and {} are of different executions", identifier_->key, file));
      }
    }
    if (const auto [earlier, is_new] = files_.emplace(*sections.processor, file); !is_new) {
      throw Error(fmt::format("{} and {} both hold processor {}", earlier->second, file, earlier->first));
    }
    if (files_.size() == 1) {
      results::Faults ignored;
      first_ = results::salvage_log(log, ignored);
    }
    return *sections.processor;
  }

  void close(const results::Warn& warn) const {
    if (files_.empty()) {
      throw Error("there are no logs to merge");
    }
    results::ProcessorSet present;
    for (const auto& [processor, file] : files_) {
      present.append(processor);
    }
    results::warn_of_missing_logs(first_, present, warn);
  }

 private:
  std::map<Int, std::string> files_;
  std::optional<log::Entry> identifier_;  ///< under the name of the file that gave it
  results::Log first_;
};

/// A torn last line would pass for a whole one among the lines of the other logs.
void add_whole_lines(const results::LogText& log, Int processor, Merger& merger, const results::Warn& warn) {
  const std::string_view whole = log.text.substr(0, log.text.rfind('\n') + 1);
  const std::string_view torn = log.text.substr(whole.size());
  if (torn == log::kSeparator) {
    merger.add(processor, std::string(log.text) + "\n");
    return;
  }
  if (!torn.empty()) {
    warn(log.place(static_cast<std::size_t>(std::ranges::count(whole, '\n')) + 1) +
         ": the log is cut short within this line, which is left out");
  }
  merger.add(processor, whole);
}

void merge(const CommandLine& line, const Messages& messages) {
  const auto simplify = static_cast<Simplify>(std::min<std::size_t>(line.count("simplify"), 4));
  const Inputs inputs{.arguments = line.arguments, .output = line.last("output")};
  Roll roll;
  Merger merger(simplify);
  read_inputs(inputs, messages.warn, [&](const results::LogText& log, bool /*was_found*/) {
    add_whole_lines(log, roll.admit(log), merger, messages.warn);
  });
  roll.close(messages.warn);
  const std::string text = std::move(merger).merge();
  if (simplify == Simplify::kNot && text.find(fmt::format("]{}\n", results::kMergedBanner)) != std::string::npos) {
    throw Error("the logs do not have their banners on the same line");
  }
  write_output(inputs.output, text);
}

}  // namespace
}  // namespace parlance::logtools

int main(int argc, char** argv) {
  namespace logtools = parlance::logtools;
  return logtools::run_tool({.name = "ncptl-logmerge",
                             .usage = "[--output=FILE] [--simplify]... FILE...",
                             .help = logtools::kHelp,
                             .options = {{"output", 'o', logtools::Takes::kValue}, {"simplify", 's'}},
                             .needs_arguments = true,
                             .work = logtools::merge},
                            argc, argv);
}
