#include "tools/logtools/common/inputs.h"

#include <unistd.h>

#include <vector>

#include "runtime/log/lines.h"
#include "runtime/values/text.h"
#include "tools/logtools/common/tool.h"
#include "tools/results/log_files.h"

namespace parlance::logtools {
namespace {

namespace fs = std::filesystem;

/// A line is one name if there is such a file, and otherwise names between white space.
std::vector<std::string> names_in(const std::string& list) {
  const std::string text = read_text_file(list);
  std::vector<std::string> names;
  for (const std::string_view line : log::split(text, "\n")) {
    std::error_code ignored;
    for (const std::string_view name : log::split(log::trim(line), fs::exists(log::trim(line), ignored) ? "" : " \t")) {
      if (!name.empty()) {
        names.emplace_back(name);
      }
    }
  }
  return names;
}

struct Reader {
  const Inputs& inputs;
  const results::Warn& warn;
  const std::function<void(const results::LogText&, bool)>& visit;

  void read_file(const std::string& name, bool was_found) const {
    const bool is_standard_input = name == "-";
    const std::string text =
        is_standard_input ? results::read_log_descriptor(STDIN_FILENO, "standard input") : results::read_log_file(name);
    if (inputs.output) {
      refuse_to_overwrite(*inputs.output, is_standard_input ? "/dev/stdin" : name);
    }
    results::for_each_log(text, is_standard_input ? "standard input" : name, warn,
                          [&](const results::LogText& log) { visit(log, was_found); });
  }

  void read_folder(const fs::path& folder) const {
    for (const fs::directory_entry& entry : results::folder_entries(folder)) {
      std::error_code ignored;
      const std::string name = entry.path();
      if (entry.is_regular_file(ignored)) {
        try {
          read_file(name, true);
        } catch (const results::NotALog& error) {
          warn(error.what());
        }
      } else if (!entry.is_directory(ignored)) {
        warn(name + " is not a log file: it is not a regular file");
      } else if (inputs.subfolders == Subfolders::kIgnore) {
        continue;
      } else if (entry.is_symlink(ignored)) {
        warn("the link " + name + " is not followed");
      } else if (entry.path().filename().native().starts_with("earlier-")) {
        warn(name + " holds the logs that `parlance run` set aside, and is left out");
      } else {
        read_folder(entry.path());
      }
    }
  }

  void read(const std::string& name) const {
    std::error_code ignored;
    fs::is_directory(name, ignored) ? read_folder(name) : read_file(name, false);
  }
};

}  // namespace

void read_inputs(const Inputs& inputs, const results::Warn& warn,
                 const std::function<void(const results::LogText&, bool)>& visit) {
  const Reader reader{inputs, warn, visit};
  for (const std::string& argument : inputs.arguments) {
    if (!argument.starts_with('@') || argument.starts_with("@@")) {
      reader.read(argument.substr(argument.starts_with('@') ? 1 : 0));
      continue;
    }
    if (inputs.output) {
      refuse_to_overwrite(*inputs.output, argument.substr(1));
    }
    for (const std::string& name : names_in(argument.substr(1))) {
      reader.read(name);
    }
  }
}

std::string read_text_file(const std::string& path) {
  constexpr std::size_t kLargestBytes = std::size_t{256} << 20;
  return values::decode_text(values::read_file(path, kLargestBytes));
}

}  // namespace parlance::logtools
