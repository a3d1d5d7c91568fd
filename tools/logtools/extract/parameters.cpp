#include <algorithm>
#include <regex>

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "tools/logtools/common/inputs.h"
#include "tools/logtools/extract/extracts.h"
#include "tools/logtools/extract/markup.h"

namespace parlance::logtools {
namespace {

using Format = std::function<std::string(const log::Entries&)>;

std::regex compile_pattern(std::string_view pattern) {
  constexpr std::string_view kAnyCase = "(?i)";
  const bool ignores_case = pattern.starts_with(kAnyCase);
  try {
    return std::regex(std::string(pattern.substr(ignores_case ? kAnyCase.size() : 0)),
                      ignores_case ? std::regex::ECMAScript | std::regex::icase : std::regex::ECMAScript);
  } catch (const std::regex_error& error) {
    throw UsageError("--exclude needs a regular expression, not '" + std::string(pattern) + "': " + error.what());
  }
}

class Selection {
 public:
  explicit Selection(Settings& settings)
      : environment_format_(settings.layout("envformat", "%s (environment variable)")),
        has_environment_(!settings.flag("noenv")),
        has_keys_(!settings.flag("noparams")),
        is_sorted_(settings.flag("sort")) {
    if (const auto file = settings.text("include")) {
      included_ = read_text_file(*file);
    }
    for (const std::string& pattern : settings.all("exclude")) {
      excluded_.push_back(compile_pattern(pattern));
    }
  }

  [[nodiscard]] log::Entries of(const results::Sections& sections, const results::Warn& warn) const {
    log::Entries entries = all_of(sections);
    if (included_) {
      entries = only_included(entries, warn);
    }
    std::erase_if(entries, [this](const log::Entry& entry) {
      // The matcher recurses for each character.
      constexpr std::size_t kLongestKey = 4096;
      const std::string key = entry.key.substr(0, kLongestKey);
      return std::ranges::any_of(excluded_, [&](const std::regex& pattern) { return std::regex_search(key, pattern); });
    });
    if (is_sorted_) {
      std::ranges::stable_sort(entries, {}, &log::Entry::key);
    }
    return entries;
  }

 private:
  [[nodiscard]] log::Entries all_of(const results::Sections& sections) const {
    log::Entries entries;
    for (const auto* lines : {&sections.prologue, &sections.epilogue, &sections.environment}) {
      const bool is_environment = lines == &sections.environment;
      for (const results::KeyLine& line : *lines) {
        if (is_environment ? has_environment_ : has_keys_ && line.key != log::kWarningKey) {
          const std::string key = log::without_controls(line.key);
          entries.push_back(
              {is_environment ? replace_all(environment_format_, "%s", key) : key, log::without_controls(line.value)});
        }
      }
    }
    return entries;
  }

  [[nodiscard]] log::Entries only_included(const log::Entries& entries, const results::Warn& warn) const {
    log::Entries chosen;
    for (const std::string_view key : log::split(*included_, "\n")) {
      const std::size_t before = chosen.size();
      std::ranges::copy_if(entries, std::back_inserter(chosen), [key](auto& entry) { return entry.key == key; });
      if (chosen.size() == before && !key.empty()) {
        warn("the log has no key " + log::in_quotes(key));
      }
    }
    return chosen;
  }

  std::string environment_format_;
  bool has_environment_;
  bool has_keys_;
  bool is_sorted_;
  std::optional<std::string> included_;
  std::vector<std::regex> excluded_;
};

std::size_t characters_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0) != 0x80; }));
}

Format text_format(Settings& settings) {
  const std::size_t columns = settings.number("columns", 2).value_or(1);
  if (columns < 1 || columns > 3) {
    throw UsageError("--columns takes 1, 2 or 3");
  }
  return [columns, separator = settings.layout("colsep", ": "), begin = settings.layout("rowbegin"),
          end = settings.layout("rowend", "\n")](const log::Entries& entries) {
    std::size_t width = 0;
    for (const log::Entry& entry : entries) {
      width = std::max(width, characters_in(entry.key));
    }
    std::string text;
    for (const auto& [key, value] : entries) {
      const std::size_t padding = width - characters_in(key);
      text.append(begin).append(key).append(columns == 3 ? padding : 0, ' ').append(separator);
      text.append(columns == 2 ? padding : 0, ' ').append(value).append(end);
    }
    return text;
  };
}

Format latex_format(Settings& settings) {
  settings.refuse({"tabularx"});
  const LatexTable style{.has_booktabs = settings.flag("booktabs"), .is_long = settings.flag("longtable")};
  const std::string head =
      settings.text("col1name").value_or("Parameter") + " & " + settings.text("col2name").value_or("Value") + " \\\\\n";
  return [=](const log::Entries& entries) {
    std::string body;
    for (const auto& [key, value] : entries) {
      const std::string text = replace_all(replace_all(latex_text(value), " +/- ", "~$\\pm$~"), " --", " -{}-");
      body += latex_text(key) + " & " + text + " \\\\\n";
    }
    return style.text("ll", 2, head, body);
  };
}

std::string keys_text(const log::Entries& entries) {
  std::string text;
  for (const log::Entry& entry : entries) {
    text += entry.key + "\n";
  }
  return text;
}

}  // namespace

OneLogsText parameters_extract(Settings& settings, const results::Warn& warn) {
  const std::string name = settings.format({"text", "dumpkeys", "latex"});
  const Format format = name == "text" ? text_format(settings) : name == "latex" ? latex_format(settings) : keys_text;
  return [format, warn, selection = Selection(settings)](const results::LogText& /*log*/,
                                                         const results::Sections& sections) {
    return format(selection.of(sections, warn));
  };
}

}  // namespace parlance::logtools
