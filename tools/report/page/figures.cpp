#include <fmt/core.h>

#include "compiler/source/spelling.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/sections.h"

namespace parlance::report {
namespace {

std::string numbers_html(const Numbers& numbers) {
  std::string rows;
  for (const std::vector<std::string>& row : numbers.rows) {
    // HTML lets the end tags go, which halves a large table.
    rows += "<tr>";
    for (const std::string& cell : row) {
      rows += "<td>" + escaped(cell, 200);
    }
    rows += "\n";
  }
  return rows.empty() ? "" : details("Numbers", table(numbers.headings, rows, "numbers"));
}

std::string notes_html(const Caption& caption) {
  std::string html;
  for (const std::string& note : caption.notes) {
    html += element("p", escaped(note));
  }
  return html;
}

std::string plot_html(const Figure& figure, std::size_t index) {
  return fmt::format("<figure data-file='{}'>\n{}<figcaption>{}{}</figcaption></figure>\n", file_name_of(figure, index),
                     std::string_view(figure.svg).substr(figure.svg.find("<svg")), notes_html(figure.caption),
                     numbers_html(figure.numbers));
}

std::string plain_html(const Figure& figure) {
  const bool has_more = !figure.numbers.rows.empty() && figure.numbers.rows.front() != std::vector{figure.number};
  return fmt::format("<div class='plain'><h3>{}</h3><p class='number'>{}</p><p>{}</p>{}{}</div>\n",
                     escaped(figure.caption.title, 200), escaped(figure.number), escaped(figure.caption.subtitle, 400),
                     notes_html(figure.caption), has_more ? numbers_html(figure.numbers) : "");
}

}  // namespace

std::string file_name_of(const Figure& figure, std::size_t index) {
  constexpr std::size_t kLongest = 60;
  std::string name = fmt::format("{:02}-", index + 1);
  for (const char letter : source::to_lower(figure.caption.title.substr(0, kLongest))) {
    const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    if (is_plain || name.back() != '-') {
      name += is_plain ? letter : '-';
    }
  }
  return name.substr(0, name.find_last_not_of('-') + 1) + ".svg";
}

std::string figures_html(const Figures& figures) {
  std::string plain;
  std::string plots;
  for (std::size_t index = 0; const Figure& figure : figures.shown) {
    if (figure.svg.empty()) {
      plain += plain_html(figure);
    } else {
      plots += plot_html(figure, index++);
    }
  }
  if (figures.shown.empty()) {
    return "<p>The logs hold no values.</p>";
  }
  return (plain.empty() ? "" : element("div", plain, "class='plains'")) +
         (plots.empty() ? "" : element("div", plots, "class='plots'")) + bullets(figures.omissions, "warnings");
}

}  // namespace parlance::report
