#include <fmt/core.h>

#include "runtime/log/verdict_text.h"
#include "tools/report/data/worst.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/sections.h"
#include "tools/results/assessment.h"

namespace parlance::report {
namespace {

using Result = log::Verdict::Result;

constexpr std::size_t kMostItems = 200;

struct Item {
  bool is_good = false;
  std::string html;
};

Item item(bool is_good, std::string_view kind, std::string_view badge, const std::string& name,
          const std::string& facts, const std::string& more) {
  return {is_good,
          fmt::format("<li><span class='badge {}'>{}</span><div><b>{}</b> <span class='muted'>{}</span>{}</div></li>\n",
                      kind, badge, escaped(name), escaped(facts), more)};
}

/// Bad news comes first, so that it is never among what is left out.
std::string list_of(std::vector<Item> items) {
  std::ranges::stable_sort(items, {}, &Item::is_good);
  std::string html;
  for (std::size_t i = 0; i < std::min(items.size(), kMostItems); ++i) {
    html += items[i].html;
  }
  html += items.size() > kMostItems ? fmt::format("<li>And {} more.</li>", items.size() - kMostItems) : "";
  return html.empty() ? "" : element("ul", html, "class='verdicts'");
}

std::string findings_html(std::vector<std::string> findings) {
  if (findings.size() <= 2) {
    return bullets(findings, "findings");
  }
  const std::string first = bullets({findings.front()}, "findings");
  findings.erase(findings.begin());
  return first + details("The next " + counted(findings.size(), "processor"), bullets(findings, "findings"));
}

Item verdict_item(const log::Verdict& verdict, const std::string& run) {
  const Result result = verdict.result();
  std::vector<std::string> findings;
  findings.reserve(verdict.findings.size());
  for (const log::Finding& finding : verdict.findings) {
    findings.push_back((result == Result::kPassed ? "Closest on " : "On ") + log::finding_text(verdict, finding));
  }
  const std::string checks = result == Result::kFailed   ? log::failures_text(verdict)
                             : result == Result::kPassed ? counted(static_cast<std::size_t>(verdict.checks), "check")
                                                         : "";
  return item(result == Result::kPassed, result == Result::kPassed ? "passed" : "failed", log::result_name(result),
              verdict.text, joined({run, fmt::format("line {}", verdict.line), checks}, " · "),
              findings_html(std::move(findings)));
}

Item loop_item(const log::UntilLoop& loop, const std::string& run) {
  std::vector<std::string> runs;
  for (const bool met : {false, true}) {
    for (const log::UntilRun& one : loop.listed) {
      if (one.met == met) {
        runs.push_back(fmt::format("Run {}: {}", one.number, log::run_text(one)));
      }
    }
  }
  const bool is_met = loop.runs_met == loop.runs;
  const std::string total =
      fmt::format("{} of {} runs reached the precision, in {} iterations", loop.runs_met, loop.runs, loop.iterations);
  const std::string list = bullets(runs, "findings");
  return item(is_met, is_met ? "passed" : "missed", is_met ? "met" : "not met", loop.heading,
              joined({run, fmt::format("line {}", loop.line), total}, " · "),
              runs.size() > 3 ? details("Its runs", list) : list);
}

template <typename Entry>
std::string assessed(Subjects subjects, std::vector<Entry> results::Assessment::* entries,
                     Item (*item_of)(const Entry&, const std::string&)) {
  std::vector<Item> items;
  for (const Subject& subject : subjects) {
    for (std::size_t repeat = 0; repeat < subject.repeats.size(); ++repeat) {
      const results::Assessment assessment = results::assessment_of(subject.repeats[repeat].logs);
      for (const Entry& entry : assessment.*entries) {
        items.push_back(
            item_of(entry, joined({run_label(subjects, subject, repeat), subject.is_prediction() ? "simulated" : ""})));
      }
    }
  }
  return list_of(std::move(items));
}

std::string worst_row(const std::string& name, const Worst& worst, bool shows_value) {
  if (!worst.task) {
    return element("tr", cells({name}, "th") + "<td colspan='3' class='muted'>No task is worse than the median.</td>");
  }
  const auto with_aside = [](const std::string& text, const std::string& aside) {
    return element("td", escaped(text) +
                             (aside.empty() ? "" : " " + element("span", "(" + escaped(aside) + ")", "class='muted'")));
  };
  const auto share = [&](std::size_t rows) {
    return worst.rows == 1 ? "" : fmt::format("{} of {}", rows, counted(worst.rows, "row"));
  };
  const Lapse& lapse = *worst.task;
  const std::string value = short_text(lapse.value) + (lapse.typical ? " against " + short_text(*lapse.typical) : "");
  return element(
      "tr", cells({name}, "th") +
                with_aside(fmt::format("processor {} on {}", lapse.processor, lapse.host), share(worst.task_rows)) +
                with_aside(worst.host, share(worst.host_rows)) +
                (shows_value ? with_aside(value, lapse.where) : "<td></td>"));
}

}  // namespace

std::string verdicts_html(Subjects subjects) {
  return assessed(subjects, &results::Assessment::verdicts, verdict_item);
}

std::string until_loops_html(Subjects subjects) {
  return assessed(subjects, &results::Assessment::until_loops, loop_item);
}

std::string worst_html(std::span<const Quantity> quantities, Subjects subjects) {
  std::string html;
  for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
    if (subjects[subject].predicts) {
      continue;
    }
    const WorstOfSubject found =
        worst_of(quantities.first(std::min(quantities.size(), Figures::kMost)), subjects, subject);
    if (found.columns.empty()) {
      continue;
    }
    const bool has_overall = std::ranges::count(found.columns, true, &Worst::has_direction) > 1;
    std::string rows = has_overall ? worst_row("Overall", found.overall, false) : "";
    for (const Worst& worst : found.columns) {
      rows += worst_row(worst.column + (worst.has_direction ? "" : " †"), worst, true) + "\n";
    }
    html += subjects.size() > 1 ? element("h3", escaped(subjects[subject].full_label())) : "";
    html += table({"Column", "Worst task", "Worst host", "That task at its worst, against the tasks' median"}, rows,
                  "worst");
    if (!std::ranges::all_of(found.columns, &Worst::has_direction)) {
      html += "<p class='muted'>† The heading does not say which way is better, so this is the highest.</p>";
    }
  }
  return html;
}

}  // namespace parlance::report
