#include "tools/logtools/common/tool.h"

#include <fmt/core.h>
#include <unistd.h>

#include "runtime/log/lines.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"
#include "support/files.h"
#include "tools/common/main_guard.h"
#include "tools/logtools/common/manual.h"
#include "tools/manual/write.h"

namespace parlance::logtools {
namespace {

enum Status : std::uint8_t { kSuccess = 0, kHelped = 1, kWrongUsage = 2, kFailure = 255 };

void print_message(const Tool& tool, std::string_view text) {
  values::write_whole(STDERR_FILENO, fmt::format("{}: {}\n", tool.name, log::without_controls(text)));
}

Status run(const Tool& tool, std::span<const std::string> words, const results::Warn& warn) {
  std::vector<OptionSpec> specs = tool.options;
  specs.insert(specs.end(), {{"usage", 'u'}, {"help", 'h'}, {"man", 'm'}});
  if (manual::is_wanted(words)) {
    manual::write(describe(tool, specs), words);
    return kSuccess;
  }
  const CommandLine line = parse_command_line(words.subspan(1), specs);
  if (!tool.has_other_options && !line.others.empty()) {
    throw UsageError("there is no option --" + line.others.front().name);
  }
  const bool wants_help = line.count("help") + line.count("man") != 0;
  if (wants_help || line.count("usage") != 0 || (tool.needs_arguments && line.arguments.empty())) {
    support::write_standard_output(fmt::format("Usage: {} {}\n{}", tool.name, tool.usage, wants_help ? tool.help : ""));
    return kHelped;
  }
  const auto tell = [&](const std::string& text) {
    if (line.count("quiet") == 0) {
      print_message(tool, text);
    }
  };
  tool.work(line, {warn, tell});
  return kSuccess;
}

}  // namespace

int run_tool(const Tool& tool, int argc, char** argv) {
  return tools::guard_main(tool.name, [&]() -> int {
    results::WarningLimit limit([&](const std::string& text) { print_message(tool, "warning: " + text); });
    try {
      const Status status = run(tool, std::vector<std::string>(argv, argv + argc), limit.listener());
      limit.finish();
      return status;
    } catch (const UsageError& error) {
      print_message(tool, fmt::format("error: {}; see --help", error.what()));
      return kWrongUsage;
    } catch (const Error& error) {
      limit.finish();
      print_message(tool, fmt::format("error: {}", error.what()));
      return kFailure;
    }
  });
}

std::optional<results::ProcessorSet> chosen_processors(const CommandLine& line) {
  const std::optional<std::string> list = line.last("procs");
  auto set = list ? results::ProcessorSet::parse(*list) : std::nullopt;
  if (list && !set) {
    throw UsageError("--procs needs processors and ascending ranges, as in 0,16-20, not '" + *list + "'");
  }
  return set;
}

void refuse_to_overwrite(const std::filesystem::path& output, const std::filesystem::path& input) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(output, ignored) && std::filesystem::equivalent(output, input, ignored)) {
    throw Error("cannot write " + output.string() + ": it is an input");
  }
}

void write_output(const std::optional<std::string>& file, std::string_view text) {
  !file || *file == "-" ? support::write_standard_output(text) : support::write_file(*file, text);
}

}  // namespace parlance::logtools
