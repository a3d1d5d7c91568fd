#include "tools/reproduce/plan_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/log/encoding.h"
#include "runtime/log/lines.h"
#include "runtime/log/system_facts.h"
#include "runtime/values/data_folder.h"
#include "tools/results/results_json.h"
#include "tools/results/table_text.h"

namespace parlance::reproduce {
namespace {

using Json = nlohmann::ordered_json;
using results::printable;

/// Whether it can go to a terminal as it is.
bool is_plain(std::string_view text) {
  const auto has_c1 = [](unsigned char first, unsigned char second) { return first == 0xC2 && second < 0xA0; };
  return log::without_controls(text) == text && results::valid_utf8(text) == text &&
         std::ranges::adjacent_find(text, has_c1) == text.end();
}

/// On one line, for bash and its relatives.
std::string shell_word(const std::string& word) {
  if (is_plain(word)) {
    return support::join_words({word});
  }
  std::string text = "$'";
  for (const unsigned char c : word) {
    text += c < ' ' || c > '~' || c == '\'' || c == '\\' ? fmt::format("\\{:03o}", c)
                                                         : std::string(1, static_cast<char>(c));
  }
  return text + "'";
}

std::string writing_command(const std::filesystem::path& path, std::string_view bytes) {
  constexpr std::size_t kBytesPerLine = 87;
  const std::vector<std::string_view> lines = log::split(bytes, "\n");
  if ((bytes.empty() || bytes.ends_with('\n')) && std::ranges::all_of(lines, is_plain) &&
      std::ranges::count(lines, "END-OF-FILE") == 0) {
    return fmt::format("cat > {} <<'END-OF-FILE'\n{}END-OF-FILE\n", shell_word(path), bytes);
  }
  std::string text = fmt::format("base64 -d > {} <<'END-OF-FILE'\n", shell_word(path));
  for (std::size_t at = 0; at < bytes.size(); at += kBytesPerLine) {
    text += log::to_base64(bytes.substr(at, kBytesPerLine)) + "\n";
  }
  return text + "END-OF-FILE\n";
}

std::string commented(std::string_view text) {
  std::string comments;
  for (const std::string_view line : log::split(text, "\n")) {
    comments.append(line.empty() ? "#" : "# ").append(line).append("\n");
  }
  return comments;
}

std::string list_text(const char* title, const Words& items) {
  std::string text = items.empty() ? "" : fmt::format("\n{}:\n", title);
  for (const std::string& item : items) {
    text += "  " + printable(item) + "\n";
  }
  return text;
}

Words data_paths(const Recipe& recipe) {
  Words paths;
  std::ranges::transform(recipe.data_files, std::back_inserter(paths), &results::DataFile::path);
  return paths;
}

}  // namespace

std::vector<results::Difference> machine_differences(const results::Run& run) {
  // These describe a process, and this one is not the program.
  constexpr std::string_view kOfTheProcess[] = {"WARNING",          "Thread affinity",   "Memory policy",
                                                "Library ",         "Dynamic libraries", "Microsecond timer type",
                                                "Process CPU timer"};
  log::Entries recorded;
  log::Entries here;
  const log::Entries& prologue = run.logs.front().prologue;
  for (log::Entry& entry : log::gather_system_facts().machine) {
    const auto same = std::ranges::find(prologue, entry.key, &log::Entry::key);
    if (same != prologue.end() &&
        std::ranges::none_of(kOfTheProcess, [&](auto start) { return entry.key.starts_with(start); })) {
      recorded.push_back(*same);
      here.push_back(std::move(entry));
    }
  }
  return results::differences(recorded, here);
}

std::string summary_text(const Plan& plan, const std::vector<results::Difference>& differences) {
  const Recipe& recipe = plan.recipe;
  std::string text = "Plan:\n";
  const auto add = [&](const char* title, const std::string& value) {
    text += value.empty() ? "" : fmt::format("  {:<12}{}\n", title, printable(value));
  };
  add("Program:", recipe.name);
  add("Backend:",
      fmt::format("{}{}", name_of(plan.backend),
                  recipe.recorded_backend.empty() ? "" : " (the log's is " + recipe.recorded_backend + ")"));
  add("Tasks:", std::to_string(plan.tasks));
  add("Options:", fmt::to_string(fmt::join(option_words(recipe), " ")));
  add(plan.seeds.size() > 1 ? "Seeds:" : "Seed:", fmt::to_string(fmt::join(plan.seeds, ", ")));
  add("Data files:", fmt::to_string(fmt::join(data_paths(recipe), ", ")));
  add("Repeats:", plan.commands.size() > 1 ? std::to_string(plan.commands.size()) : "");
  add("Folder:", plan.folder);
  text += list_text("Not as in the recorded run", plan.caveats) + list_text("Left out without --trust", plan.left_out) +
          list_text("Allowed by --trust", plan.trusted) + list_text("Refused without --trust", plan.needs_trust) +
          list_text("Cannot be reproduced", plan.obstacles);
  return text + (differences.empty()
                     ? "\nThe log shows no difference between its machine and this one.\n"
                     : "\nHow this machine differs (recorded -> here):\n" + results::differences_text(differences));
}

std::string commands_text(const Plan& plan) {
  std::string text;
  for (const Words& command : plan.commands) {
    for (const auto& [name, value] : plan.variables) {
      text += name + "=" + shell_word(value) + " ";
    }
    text += "parlance";
    for (const std::string& word : command) {
      text += " " + shell_word(word);
    }
    text += "\n";
  }
  return text;
}

std::string script_text(const Plan& plan, const std::string& summary) {
  const bool has_data = !plan.recipe.data_files.empty() || !plan.borrowed_files.empty();
  const auto place_of = [&](const std::string& path) { return plan.data_folder() / values::name_in_data_folder(path); };
  std::string script = fmt::format("mkdir -p {}\n", shell_word(has_data ? plan.data_folder() : plan.folder));
  script += writing_command(plan.source_file(), plan.recipe.source);
  for (const results::DataFile& file : plan.recipe.data_files) {
    script += writing_command(place_of(file.path), *file.bytes);
  }
  for (const BorrowedFile& file : plan.borrowed_files) {
    script += fmt::format("ln -s {} {}\n", shell_word(file.here), shell_word(place_of(file.recorded_path)));
  }
  script += commands_text(plan);
  return commented(summary) + "\n" + (plan.may_run() ? script : commented(script));
}

Json plan_json(const Plan& plan, const std::vector<results::Difference>& differences) {
  const Recipe& recipe = plan.recipe;
  Json options = Json::object();
  for (const OptionValue& option : recipe.options) {
    options[option.long_name] = option.value ? Json(*option.value) : Json();
  }
  Json commands = Json::array();
  for (Words command : plan.commands) {
    command.insert(command.begin(), "parlance");
    commands.push_back(command);
  }
  Json machine = Json::array();
  for (const results::Difference& difference : differences) {
    machine.push_back({{"key", difference.key},
                       {"recorded", difference.before.value_or("")},
                       {"here", difference.after.value_or("")}});
  }
  return {{"program", recipe.name},
          {"source", recipe.source},
          {"backend", name_of(plan.backend)},
          {"recorded_backend", recipe.recorded_backend},
          {"tasks", plan.tasks},
          {"options", options},
          {"seeds", plan.seeds},
          {"data_files", data_paths(recipe)},
          {"folder", plan.folder.string()},
          {"variables", plan.variables},
          {"commands", commands},
          {"caveats", plan.caveats},
          {"left_out", plan.left_out},
          {"trusted", plan.trusted},
          {"needs_trust", plan.needs_trust},
          {"obstacles", plan.obstacles},
          {"machine_differences", machine}};
}

}  // namespace parlance::reproduce
