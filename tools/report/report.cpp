#include "tools/report/report.h"

#include <fmt/core.h>

#include <filesystem>

#include "backends/explain/page.h"
#include "page_parts.h"
#include "runtime/values/version.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/sections.h"

namespace parlance::report {
namespace {

constexpr std::string_view kBody = R"html(<header>
<h1>{title}</h1>
<nav>{links}</nav>
{runs}</header>
<main>
{sections}</main>
<footer>Made by Parlance {version} from the runs' logs.</footer>
)html";

/// The programs' names.
std::string title_of(Subjects subjects) {
  std::vector<std::string> names;
  for (const Subject& subject : subjects) {
    const results::Log& log = subject.first_log();
    const std::string name = std::filesystem::path(log.find("Source file").value_or(subject.label)).stem();
    if (!subject.predicts && std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  const std::string title = joined(names);
  return title.empty() ? "Report" : title;
}

}  // namespace

Report make_report(Subjects subjects, const std::vector<std::string>& warnings,
                   const std::optional<std::string>& title) {
  const std::vector<Quantity> quantities = quantities_of(subjects);
  Figures figures = figures_of(quantities, subjects);

  std::string links;
  std::string sections;
  const auto add = [&](std::string_view id, std::string_view heading, const std::string& html) {
    if (!html.empty()) {
      links += fmt::format("<a href='#{}'>{}</a> ", id, heading);
      sections += fmt::format("<section id='{}'><h2>{}</h2>\n{}</section>\n", id, heading, html);
    }
  };
  add("verdicts", "Verdicts", verdicts_html(subjects));
  add("until", "Until loops", until_loops_html(subjects));
  add("results", "Results", figures_html(figures));
  add("worst", "Worst task and host", worst_html(quantities, subjects));
  add("warnings", "Warnings", warnings_html(subjects, warnings));
  add("source", "Source", sources_html(subjects));
  add("system", "System", facts_html(subjects));

  const std::string heading = escaped(title ? *title : title_of(subjects), 200);
  const std::string body = fmt::format(kBody, fmt::arg("title", heading), fmt::arg("links", links),
                                       fmt::arg("runs", runs_html(subjects) + endings_html(subjects)),
                                       fmt::arg("sections", sections), fmt::arg("version", kVersion));
  Report report;
  report.html = explain::html_of({heading, kPageStyle, body, kPageScript, kPageScriptHash});
  for (Figure& figure : figures.shown) {
    if (!figure.svg.empty()) {
      report.plots.push_back({file_name_of(figure, report.plots.size()), std::move(figure.svg)});
    }
  }
  return report;
}

}  // namespace parlance::report
