#include <fmt/core.h>

#include <map>
#include <set>

#include "runtime/log/lines.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/sections.h"
#include "tools/results/processor_set.h"
#include "tools/results/system_differences.h"

namespace parlance::report {
namespace {

/// Texts in the order in which they first came, each with the processors whose logs have it.
class Chorus {
 public:
  void hear(const std::string& text, Int processor) {
    const auto [place, is_new] = processors_.try_emplace(text);
    if (is_new) {
      order_.push_back(text);
    }
    place->second.insert(processor);
  }

  void add_lines(const std::string& label, std::vector<std::string>& lines) const {
    for (const std::string& text : order_) {
      results::ProcessorSet who;
      for (const Int processor : processors_.at(text)) {
        who.append(processor);
      }
      lines.push_back(fmt::format("{} ({})", text, joined({label, who.phrase()})));
    }
  }

 private:
  std::vector<std::string> order_;
  std::map<std::string, std::set<Int>> processors_;
};

std::string tasks_text(const Subject& subject) {
  const std::string tasks = subject.first_log().find("Number of tasks").value_or("?");
  const std::size_t logs = subject.repeats.front().logs.size();
  return tasks == std::to_string(logs) ? tasks : fmt::format("{} ({})", tasks, counted(logs, "log"));
}

std::string place_text(const Subject& subject) {
  if (subject.is_prediction()) {
    return "simulated: " + subject.first_log().find("Simulated machine").value_or("logical time");
  }
  std::set<std::string> hosts;
  for (const results::Run& run : subject.repeats) {
    for (const results::Log& log : run.logs) {
      hosts.insert(host_of(run, log));
    }
  }
  return *hosts.begin() + (hosts.size() > 1 ? " and " + counted(hosts.size() - 1, "other") : "");
}

/// The clocks and cores of the host that ran a simulation have no bearing on its results.
bool is_about_host(std::string_view warning) {
  return warning.starts_with("Threads can migrate") || warning.starts_with("Sleeping ") ||
         warning.starts_with("Timer ") || warning.starts_with("Process timer ");
}

/// Repeats are pooled, which misleads if they are not of one thing.
void add_unlike_repeats(const Subject& subject, std::vector<std::string>& lines) {
  for (std::size_t repeat = 1; repeat < subject.repeats.size(); ++repeat) {
    std::vector<std::string> keys;
    for (const results::Difference& difference : system_differences(subject.repeats.front(), subject.repeats[repeat])) {
      keys.push_back(results::varies_between_repeats(difference.key) ? "" : difference.key);
    }
    if (const std::string text = joined(keys, "; "); !text.empty()) {
      lines.push_back(fmt::format("Repeat {} of {} differs from the first in: {}.", repeat + 1, subject.label, text));
    }
  }
}

}  // namespace

std::string run_label(Subjects subjects, const Subject& subject, std::size_t repeat) {
  return joined({subjects.size() > 1 ? subject.label : "",
                 subject.repeats.size() > 1 ? fmt::format("repeat {}", repeat + 1) : ""});
}

std::string runs_html(Subjects subjects) {
  std::string rows;
  for (const Subject& subject : subjects) {
    const results::Log& log = subject.first_log();
    const std::string mishap = subject.mishap();
    const std::string repeats = subject.repeats.size() > 1 ? counted(subject.repeats.size(), "repeat") : "";
    rows +=
        element("tr", cells({joined({subject.label, repeats})}, "th") +
                          cells({tasks_text(subject), place_text(subject), log.find("coNCePTuaL backend").value_or(""),
                                 log.find("Log creation time").value_or("")}) +
                          element("td", mishap.empty() ? "normal" : element("span", mishap, "class='badge failed'")));
  }
  return table({"Run", "Tasks", "Hosts", "Backend", "Started", "Ending"}, rows, "runs");
}

std::string endings_html(Subjects subjects) {
  std::vector<std::string> lines;
  for (const Subject& subject : subjects) {
    for (std::size_t repeat = 0; repeat < subject.repeats.size(); ++repeat) {
      Chorus endings;
      for (const results::Log& log : subject.repeats[repeat].logs) {
        if (log.ending != results::Ending::kNormal) {
          endings.hear(log.ending == results::Ending::kAborted ? "Aborted: " + log.abort_message
                                                               : "Cut short: the log does not say how the run ended",
                       log.processor);
        }
      }
      endings.add_lines(run_label(subjects, subject, repeat), lines);
    }
  }
  if (!lines.empty()) {
    lines.emplace_back(
        "Rows may be missing, and the last cell of a column may stand for fewer values than the others.");
  }
  return bullets(lines, "endings");
}

std::string warnings_html(Subjects subjects, std::span<const std::string> others) {
  std::vector<std::string> lines(others.begin(), others.end());
  for (const Subject& subject : subjects) {
    if (subject.is_logical()) {
      lines.push_back(subject.label + " was simulated in logical time: its times are ticks, and predict nothing.");
    }
    add_unlike_repeats(subject, lines);
  }
  for (const Subject& subject : subjects) {
    Chorus warnings;
    const bool is_prediction = subject.is_prediction();
    for (const results::Run& run : subject.repeats) {
      for (const results::Log& log : run.logs) {
        for (const std::string& warning : log.warnings) {
          if (!is_prediction || !is_about_host(warning)) {
            warnings.hear(warning, log.processor);
          }
        }
      }
    }
    warnings.add_lines(subjects.size() > 1 ? subject.label : "", lines);
  }
  return bullets(lines, "warnings");
}

std::string sources_html(Subjects subjects) {
  constexpr std::size_t kMostLines = 5000;
  std::vector<std::pair<std::string_view, std::vector<std::string>>> sources;
  for (const Subject& subject : subjects) {
    const std::string_view source = subject.first_log().source;
    const auto same =
        std::ranges::find_if(sources, [&](const auto& entry) { return log::trim(entry.first) == log::trim(source); });
    if (!source.empty()) {
      (same != sources.end() ? same->second : sources.emplace_back(source, 0).second).push_back(subject.label);
    }
  }
  std::string html;
  for (const auto& [source, labels] : sources) {
    const std::vector<std::string_view> lines = log::split(source, "\n");
    std::string items;
    for (std::size_t i = 0; i < std::min(lines.size(), kMostLines); ++i) {
      std::string line;
      for (std::size_t piece = 0; const std::string_view text : log::split(lines[i].substr(0, 4000), "\t")) {
        line += (piece++ == 0 ? "" : "\t") + escaped(text);
      }
      items += element("li", line + (lines[i].size() > 4000 ? "..." : ""));
    }
    const std::string rest =
        lines.size() > kMostLines ? fmt::format("<p>And {} more lines.</p>", lines.size() - kMostLines) : "";
    html += details(fmt::format("{} of {}", counted(lines.size(), "line"), joined(labels)),
                    element("ol", items, "class='source'") + rest, lines.size() <= 80);
  }
  return html;
}

}  // namespace parlance::report
