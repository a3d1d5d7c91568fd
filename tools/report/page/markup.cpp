#include "tools/report/page/markup.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/explain/text_layout.h"
#include "support/text.h"

namespace parlance::report {

std::string escaped(std::string_view text, std::size_t most_characters) {
  std::string html;
  for (const char byte : support::markup_text(explain::printable(text, most_characters))) {
    switch (byte) {
      case '"': html += "&quot;"; break;
      case '\'': html += "&#39;"; break;
      default: html += byte;
    }
  }
  return html;
}

std::string element(std::string_view name, std::string_view html, std::string_view attributes) {
  return fmt::format("<{0}{1}{2}>{3}</{0}>", name, attributes.empty() ? "" : " ", attributes, html);
}

std::string cells(const std::vector<std::string>& texts, std::string_view name) {
  std::string html;
  for (const std::string& text : texts) {
    html += element(name, escaped(text));
  }
  return html;
}

std::string table(const std::vector<std::string>& headings, std::string_view rows_html, std::string_view kind) {
  return fmt::format(
      "<div class='scroll'><table class='{}'><thead><tr>{}</tr></thead>\n<tbody>{}</tbody></table></div>\n", kind,
      cells(headings, "th"), rows_html);
}

std::string details(std::string_view summary, std::string_view html, bool is_open) {
  return element("details", element("summary", escaped(summary)).append(html), is_open ? "open" : "") + "\n";
}

std::string bullets(const std::vector<std::string>& texts, std::string_view kind) {
  constexpr std::size_t kMost = 50;
  std::string html;
  for (std::size_t i = 0; i < std::min(texts.size(), kMost); ++i) {
    html += element("li", escaped(texts[i])) + "\n";
  }
  if (texts.size() > kMost) {
    html += element("li", fmt::format("And {} more.", texts.size() - kMost));
  }
  return html.empty() ? "" : element("ul", html, fmt::format("class='{}'", kind));
}

}  // namespace parlance::report
