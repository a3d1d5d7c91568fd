#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/values/error.h"
#include "tools/logtools/extract/extracts.h"

namespace parlance::logtools {
namespace {

bool is_word_character(unsigned char c) { return (c < 0x80 && std::isalnum(c) != 0) || c == '_'; }

bool is_variable_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, is_word_character) && std::isdigit(name.front()) == 0;
}

std::string shell_word(std::string_view text) {
  std::string word;
  for (const unsigned char c : log::without_controls(text)) {
    const bool continues_character = (c & 0xC0) == 0x80;
    if (!is_word_character(c) && !continues_character &&
        std::string_view("-/.:=,").find(static_cast<char>(c)) == std::string_view::npos) {
      word += '\\';
    }
    word += static_cast<char>(c);
  }
  return word;
}

struct Shell {
  std::string name;
  bool has_newlines = false;

  [[nodiscard]] bool is_csh() const { return name == "csh" || name == "tcsh"; }
  [[nodiscard]] const char* end() const { return has_newlines ? "\n" : ";\n"; }

  [[nodiscard]] std::string unset_all() const {
    const std::string names = "`env | awk -F= '{print $1}'`";
    return is_csh() ? "foreach oldvar (" + names + ")\n  unsetenv $oldvar\nend\n"
                    : "for oldvar in " + names + "; do\n  unset $oldvar" + end() + "done" + end();
  }

  [[nodiscard]] std::string set(std::string_view variable, const std::string& word) const {
    if (name == "sh") {
      return fmt::format("{0}={1}{2}export {0}{3}", variable, word, has_newlines ? "\n" : "; ", end());
    }
    return is_csh() ? fmt::format("setenv {} {}{}", variable, word, end())
                    : fmt::format("export {}={}{}", variable, word, end());
  }
};

}  // namespace

OneLogsText environment_extract(Settings& settings, const results::Warn& warn) {
  const Shell shell{settings.format({"sh", "bash", "ksh", "ash", "zsh", "csh", "tcsh"}), settings.flag("newlines")};
  const bool unsets = settings.flag("unset");
  const bool changes_folder = settings.flag("chdir");
  if (unsets && shell.is_csh() && !shell.has_newlines) {
    throw UsageError("with " + shell.name + ", --unset needs --newlines");
  }
  return [=](const results::LogText& log, const results::Sections& sections) {
    const bool is_from_parlance = sections.find(log::kFormatKey).has_value();
    std::string text = unsets ? shell.unset_all() : "";
    if (unsets && is_from_parlance) {
      warn("Parlance logs only the variables that bear on performance, so --unset loses the others");
    }
    for (const auto& [name, value, line] : sections.environment) {
      if (!is_variable_name(name)) {
        warn(fmt::format("{}: {} cannot be set in a shell, and is left out", log.place(line), log::in_quotes(name)));
      } else if (is_from_parlance && value.find("(hidden)") != std::string_view::npos) {
        warn(fmt::format("{}: the log hides the value of {}, so it is left out", log.place(line), name));
      } else {
        text += shell.set(name, shell_word(value));
      }
    }
    if (changes_folder) {
      const std::string_view folder = sections.find("Working directory").value_or("");
      if (folder.empty()) {
        throw Error(std::string(log.file) + " has no 'Working directory' for --chdir");
      }
      text += (folder.starts_with('-') ? "cd ./" : "cd ") + shell_word(folder) + shell.end();
    }
    return text;
  };
}

}  // namespace parlance::logtools
