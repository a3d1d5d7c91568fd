#include <fmt/core.h>
#include <unistd.h>

#include <memory>
#include <set>

#include "runtime/values/error.h"
#include "tools/logtools/common/inputs.h"
#include "tools/logtools/extract/extracts.h"

namespace parlance::logtools {
namespace {

constexpr std::string_view kHelp = R"(
Prints one part of a log. A FILE may be a merged log, a folder, or @LIST for a file of names; without one, standard
input is read. The data of several logs are combined, and everything else comes from the first.

  -e, --extract=KIND      data (the default), params, source, env or warnings
  -f, --format=FORMAT     see below; the first of each kind is the default
  -o, --output=FILE       instead of standard output
  -b, --before=TEXT, -a, --after=TEXT
                          around the output; may be repeated
  -p, --procs=LIST        only the logs of these processors: 0,16-20
  -F, --force-merge[=N]   pad logs that are shorter than others with blanks, or with N
  -c, --keep-columns=LIST only these columns, from 1
  -q, --quiet; -v, --verbose; -u, --usage; -h, --help; -m, --man

The options below are spelled --name or --name=VALUE. A value may be @FILE, and layout strings take \n, \t and \x41.

data: csv, tsv, gnuplot, latex, html, octave, custom
  --merge=F[,F...]        mean (the default), hmean, median, sum, min, max, all or concat; a list has one a column
  --noheaders, --excel, --showfnames[=none|first|all]
  --colbegin, --colsep, --colend, --rowbegin, --rowsep, --rowend, and each with an h before it for header rows;
  --tablebegin, --tablesep, --tableend, --quote, --unquote
  for latex: --booktabs, --dcolumn, --longtable
params: text, dumpkeys, latex
  --envformat=TEMPLATE, --noenv, --noparams, --include=FILE, --exclude=REGEX, --sort
  for text: --columns[=1|2|3], --colsep, --rowbegin, --rowend
  for latex: --booktabs, --longtable, --col1name, --col2name
source: text
  --indent[=N], --wrap[=N], --linebegin, --lineend
env: sh, bash, ksh, ash, zsh, csh, tcsh
  --newlines, --unset, --chdir
warnings: text, html, latex
  --listbegin, --itembegin, --itemend, --listend
)";

Extract of_first_log(OneLogsText text_of) {
  const auto text = std::make_shared<std::optional<std::string>>();
  return {[text, text_of = std::move(text_of)](const results::LogText& log, const results::Sections& sections) {
            if (!*text) {
              *text = text_of(log, sections);
            }
          },
          [text] { return text->value_or(""); }};
}

Extract choose_extract(const CommandLine& line, Settings& settings, const Messages& messages) {
  const std::string kind = line.last("extract").value_or("data");
  if (kind == "data") {
    return data_extract(line, settings, messages);
  }
  if (kind == "params") {
    return of_first_log(parameters_extract(settings, messages.warn));
  }
  if (kind == "source") {
    return of_first_log(source_extract(settings, messages.warn));
  }
  if (kind == "env") {
    return of_first_log(environment_extract(settings, messages.warn));
  }
  if (kind == "warnings") {
    return of_first_log(warnings_extract(settings));
  }
  throw UsageError("--extract takes data, params, source, env or warnings, not '" + kind + "'");
}

std::string surrounding_text(const CommandLine& line, std::string_view option) {
  std::string text;
  for (const std::string& value : line.values(option)) {
    text += expand_escapes(expand_file_reference(value));
  }
  return text;
}

/// Decides which logs count, and remembers them.
class Admission {
 public:
  Admission(std::optional<results::ProcessorSet> chosen, const Messages& messages)
      : chosen_(std::move(chosen)), messages_(messages) {}

  bool admit(const results::LogText& log, const results::Sections& sections, bool was_found) {
    if (chosen_ && !(sections.processor && chosen_->contains(*sections.processor))) {
      return false;
    }
    const auto identifier = sections.find("Unique execution identifier");
    // A folder may hold a run both as single logs and merged.
    if (sections.processor && !logs_[*sections.processor].emplace(identifier.value_or("")).second && identifier &&
        was_found) {
      messages_.warn(fmt::format("{} repeats logs that have been read; they count once", log.file));
      return false;
    }
    executions_.emplace(identifier.value_or(""));
    ++count_;
    return true;
  }

  void close() const {
    results::ProcessorSet present;
    for (const auto& [processor, executions] : logs_) {
      present.append(processor);
    }
    const results::ProcessorSet absent = chosen_ ? chosen_->without(present) : results::ProcessorSet();
    if (count_ == 0) {
      throw Error(chosen_ ? "there is no log of " + absent.phrase() : "there are no logs to read");
    }
    if (!absent.empty()) {
      messages_.warn("there is no log of " + absent.phrase());
    }
    if (count_ > 1) {
      messages_.tell(fmt::format("read {} logs{}", count_,
                                 executions_.size() > 1 ? fmt::format(" of {} executions", executions_.size()) : ""));
    }
  }

 private:
  std::optional<results::ProcessorSet> chosen_;
  const Messages& messages_;
  std::map<Int, std::set<std::string>> logs_;  ///< the executions in which each processor has been seen
  std::set<std::string> executions_;
  std::size_t count_ = 0;
};

void extract(const CommandLine& line, const Messages& messages) {
  Settings settings(line);
  const Extract extract = choose_extract(line, settings, messages);
  const std::string before = surrounding_text(line, "before");
  const std::string after = surrounding_text(line, "after");
  Admission admission(chosen_processors(line), messages);
  settings.warn_of_unused(messages.warn);
  if (line.arguments.empty() && ::isatty(STDIN_FILENO) != 0) {
    throw UsageError("name a log, or pipe one in");
  }

  const std::vector<std::string> arguments = line.arguments.empty() ? std::vector<std::string>{"-"} : line.arguments;
  const Inputs inputs{.arguments = arguments, .subfolders = Subfolders::kEnter, .output = line.last("output")};
  const bool is_verbose = line.count("verbose") != 0;
  read_inputs(inputs, messages.warn, [&](const results::LogText& log, bool was_found) {
    const results::Sections sections = results::split_sections(log.text);
    results::check_format(sections, log.file);
    if (admission.admit(log, sections, was_found)) {
      if (is_verbose) {
        messages.tell("reading " + log.place(1));
      }
      log.report(sections.faults, messages.warn);
      extract.add(log, sections);
    }
  });
  admission.close();
  write_output(inputs.output, before + extract.finish() + after);
}

}  // namespace
}  // namespace parlance::logtools

int main(int argc, char** argv) {
  namespace logtools = parlance::logtools;
  using logtools::Takes;
  return logtools::run_tool({.name = "ncptl-logextract",
                             .usage = "[--extract=KIND] [--format=FORMAT] [OPTION]... [FILE]...",
                             .help = logtools::kHelp,
                             .options = {{"extract", 'e', Takes::kValue},
                                         {"format", 'f', Takes::kValue},
                                         {"output", 'o', Takes::kValue},
                                         {"before", 'b', Takes::kValue},
                                         {"after", 'a', Takes::kValue},
                                         {"procs", 'p', Takes::kValue},
                                         {"keep-columns", 'c', Takes::kValue},
                                         {"force-merge", 'F', Takes::kOptionalInteger},
                                         {"quiet", 'q'},
                                         {"verbose", 'v'}},
                             .has_other_options = true,
                             .work = logtools::extract},
                            argc, argv);
}
