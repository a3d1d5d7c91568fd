#include <fmt/core.h>

#include <map>
#include <set>

#include "runtime/log/file_template.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "support/files.h"
#include "tools/logtools/common/tool.h"
#include "tools/results/log_files.h"
#include "tools/results/log_texts.h"
#include "tools/results/sections.h"

namespace parlance::logtools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHelp = R"(
Recreates the logs that ncptl-logmerge merged, or that were concatenated, overwriting files of the same name.

  -L, --logfile=TEMPLATE  their names: %p is the processor, and %r the first number that gives a new file.
                          By default the log's own template, without its folder
  -p, --procs=LIST        only these processors: 0,16-20
  -q, --quiet             no progress
  -M, --memcache=MB       has no effect
  -u, --usage; -h, --help; -m, --man
)";

constexpr std::string_view kDefaultTemplate = "a.out-%p.log";

/// What the file holds. Nothing is written until all of it has been checked.
struct Survey {
  std::vector<Int> processors;  ///< in the order of the logs
  std::optional<std::string> tasks;
  std::optional<std::string> file_template;
  bool is_concatenated = false;
};

Survey survey(std::string_view text, const std::string& file, const results::Warn& warn) {
  Survey found;
  results::for_each_log(text, file, warn, [&](const results::LogText& log) {
    const results::Sections sections = results::split_sections(log.text);
    const auto tasks = sections.find("Number of tasks");
    if (!tasks || !sections.processor) {
      throw Error(fmt::format("{}: the log has no '{}'", log.place(1), tasks ? log::kRankKey : "Number of tasks"));
    }
    if (found.tasks && *found.tasks != *tasks) {
      throw Error(fmt::format("the logs in {} disagree on the number of tasks: {} and {}", file, *found.tasks, *tasks));
    }
    found.tasks = *tasks;
    if (!found.file_template) {
      found.file_template = sections.find(log::kTemplateKey);
    }
    found.processors.push_back(*sections.processor);
    found.is_concatenated = found.is_concatenated || !log.is_merged();
  });
  if (found.processors.empty()) {
    throw Error("there is no log that can be read in " + file);
  }
  return found;
}

/// Why it cannot name files, if so.
std::optional<std::string> fault_of(const std::string& file_template) {
  try {
    const log::Destination destination = log::destination_of(file_template);
    if (destination == log::Destination::kFile || destination == log::Destination::kNewFile) {
      return std::nullopt;
    }
    return "the template '" + file_template + "' needs a %p";
  } catch (const Error& error) {
    return error.what();
  }
}

/// A log is someone else's file, so it has no say in the folder.
std::string own_template(const Survey& found, const results::Warn& warn) {
  std::string name = log::without_controls(fs::path(found.file_template.value_or("")).filename().string());
  if (fault_of(name)) {
    warn(fmt::format("the log has no usable '{}'; using {}", log::kTemplateKey, kDefaultTemplate));
    return std::string(kDefaultTemplate);
  }
  return name;
}

/// For each log, or empty where it is not wanted.
std::vector<std::string> file_names(const Survey& found, const std::string& file_template,
                                    const std::optional<results::ProcessorSet>& chosen) {
  const bool must_be_new = log::destination_of(file_template) == log::Destination::kNewFile;
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Int processor : found.processors) {
    std::string& name = names.emplace_back();
    if (chosen && !chosen->contains(processor)) {
      continue;
    }
    Int run = 0;
    do {
      name = log::expand_template(file_template, processor, ++run);
    } while (must_be_new && (taken.contains(name) || fs::exists(name)));
    if (!taken.insert(name).second) {
      throw Error(fmt::format("two logs are of processor {}; give a --logfile with %r to keep both", processor));
    }
  }
  return names;
}

void check_present(const results::ProcessorSet& chosen, const Survey& found, const std::string& file) {
  results::ProcessorSet present;
  for (const Int processor : std::set(found.processors.begin(), found.processors.end())) {
    present.append(processor);
  }
  if (const results::ProcessorSet absent = chosen.without(present); !absent.empty()) {
    throw Error(fmt::format("{} has no log of {}; it holds {}", file, absent.phrase(), present.phrase()));
  }
}

void unmerge(const CommandLine& line, const Messages& messages) {
  if (line.arguments.size() != 1 || line.arguments.front() == "-") {
    throw UsageError("name one merged log; it cannot come from standard input");
  }
  if (const auto size = line.last("memcache"); size && !is_integer(*size)) {
    throw UsageError("--memcache takes an integer, not '" + *size + "'");
  }
  const std::optional<std::string> given_template = line.last("logfile");
  if (const auto fault = given_template ? fault_of(*given_template) : std::nullopt) {
    throw UsageError(*fault);
  }
  const auto chosen = chosen_processors(line);
  const std::string& file = line.arguments.front();
  const std::string text = results::read_log_file(file);
  const Survey found = survey(text, file, messages.warn);
  if (chosen) {
    check_present(*chosen, found, file);
  }
  if (found.is_concatenated) {
    messages.warn(file + " is not merged; it is split as logs in a row");
  }
  const std::vector<std::string> names =
      file_names(found, given_template ? *given_template : own_template(found, messages.warn), chosen);
  for (const std::string& name : names) {
    refuse_to_overwrite(name, file);
  }
  auto name = names.begin();
  std::size_t written = 0;
  results::for_each_log(
      text, file, [](const std::string& /*warned_of_already*/) {},
      [&](const results::LogText& log) {
        if (!name->empty()) {
          support::write_file(*name, log.text);
          ++written;
        }
        ++name;
      });
  messages.tell(fmt::format("wrote {} log{}", written, written == 1 ? "" : "s"));
}

}  // namespace
}  // namespace parlance::logtools

int main(int argc, char** argv) {
  namespace logtools = parlance::logtools;
  using logtools::Takes;
  return logtools::run_tool({.name = "ncptl-logunmerge",
                             .usage = "[--logfile=TEMPLATE] [--procs=LIST] [--quiet] FILE",
                             .help = logtools::kHelp,
                             .options = {{"logfile", 'L', Takes::kValue},
                                         {"procs", 'p', Takes::kValue},
                                         {"quiet", 'q'},
                                         {"memcache", 'M', Takes::kValue}},
                             .work = logtools::unmerge},
                            argc, argv);
}
