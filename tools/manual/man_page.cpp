#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "runtime/values/version.h"
#include "tools/manual/formats.h"
#include "tools/manual/help_text.h"

namespace parlance::manual {
namespace {

/// Left alone, roff would take some of these for requests and make typographic marks of others.
std::string escaped(std::string_view text) {
  std::string roff = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    roff += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : c == '`' ? "\\(ga" : std::string(1, c);
  }
  return roff;
}

std::string bold(std::string_view text) { return "\\fB" + escaped(text) + "\\fR"; }

std::string paragraphs(std::string_view text) {
  std::string roff;
  for (const Paragraph& paragraph : read_help_text(text)) {
    const bool is_indented_text = paragraph.is_entry && (paragraph.term.empty() || paragraph.lines.empty());
    if (is_indented_text) {
      roff += ".IP \"\" 0\n" + (paragraph.term.empty() ? "" : bold(paragraph.term) + "\n");
    } else {
      roff += paragraph.is_entry ? ".TP\n" + bold(paragraph.term) + "\n" : roff.empty() ? "" : ".PP\n";
    }
    for (const std::string& line : paragraph.lines) {
      const bool is_row = paragraph.is_entry && line.starts_with('-') && &line != &paragraph.lines.front();
      roff += (is_row ? ".br\n" : "") + escaped(line) + "\n";
    }
  }
  return roff;
}

std::string entry(const Option& option) {
  std::vector<std::string> names;
  std::ranges::transform(option.names, std::back_inserter(names), bold);
  std::string roff = fmt::format(".TP\n{}", fmt::join(names, ", "));
  if (!option.value.empty()) {
    roff += fmt::format("{}\\fI{}\\fR", names.empty() ? "" : " ", escaped(option.value));
  }
  roff += "\n" + escaped(option.help) + "\n";
  if (option.takes_only_words) {
    roff += ".br\n" + escaped(fmt::format("One of: {}", fmt::join(option.words, ", "))) + "\n";
  }
  return roff;
}

std::string options_section(const Command& command) {
  std::vector<std::string> groups{""};
  for (const Option& option : command.options) {
    if (std::ranges::count(groups, option.group) == 0) {
      groups.push_back(option.group);
    }
  }
  std::string roff = ".SH OPTIONS\n";
  if (std::ranges::any_of(command.options, [](const Option& option) { return option.help.ends_with(']'); })) {
    roff += "Defaults are in brackets.\n";
  }
  for (const std::string& group : groups) {
    roff += group.empty() ? "" : ".SS " + escaped(group) + "\n";
    for (const Option& option : command.options) {
      roff += option.group == group ? entry(option) : "";
    }
  }
  return roff;
}

std::string commands_section(const Command& command) {
  std::string roff = ".SH COMMANDS\n";
  for (const Command& subcommand : command.subcommands) {
    roff += fmt::format(".TP\n{}(1)\n{}\n", bold(command.name + "-" + subcommand.name), escaped(subcommand.summary));
  }
  return roff;
}

}  // namespace

std::string man_page(const Command& command, const Command* parent) {
  const std::string page = parent != nullptr ? parent->name + "-" + command.name : command.name;
  const std::string typed = parent != nullptr ? parent->name + " " + command.name : command.name;
  std::string title = page;
  std::ranges::transform(title, title.begin(), [](unsigned char c) { return static_cast<char>(std::toupper(c)); });

  // No date, so that a release always makes the same page; no hyphenation, which would break options.
  std::string roff = fmt::format(".TH {} 1 \"\" \"Parlance {}\" \"Parlance Manual\"\n.nr HY 0\n.nh\n.ds AD l\n.ad l\n",
                                 escaped(title), kVersion);
  roff += fmt::format(".SH NAME\n{} \\- {}\n", escaped(page), escaped(command.summary));
  roff += fmt::format(".SH SYNOPSIS\n{}\n{}\n", bold(typed), escaped(command.usage));
  roff += command.notes.empty() ? "" : ".SH DESCRIPTION\n" + paragraphs(command.notes);
  roff += command.subcommands.empty() ? "" : commands_section(command);
  roff += command.notes_explain_options ? "" : options_section(command);
  roff += command.statuses.empty() ? "" : ".SH EXIT STATUS\n" + paragraphs(command.statuses);
  roff += fmt::format(".SH SEE ALSO\n{}(1)\n", bold(page == "parlance" ? "ncptl" : "parlance"));
  return roff + ".PP\nThe manual is in \\fIshare/doc/parlance\\fR under the installation's prefix.\n";
}

}  // namespace parlance::manual
