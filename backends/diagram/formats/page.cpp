#include "backends/diagram/formats/page.h"

#include <fmt/core.h>

#include "backends/explain/page.h"
#include "compiler/source/utf8.h"
#include "page_parts.h"
#include "runtime/log/lines.h"
#include "support/text.h"

namespace parlance::diagram {
namespace {

constexpr std::string_view kBody = R"html(<header>
<h1>{title}</h1>
<button id="out" aria-label="Zoom out" title="Zoom out (-)">−</button>
<span id="zoom"></span>
<button id="in" aria-label="Zoom in" title="Zoom in (+)">+</button>
<button id="fit" title="Show the whole picture (F)">Fit</button>
<button id="wide" title="Show its whole width (W)">Width</button>
</header>
<main id="view" aria-label="Diagram">
{picture}</main>
<ol id="source" aria-label="Source">
{source}</ol>
<div id="tip" role="tooltip" hidden></div>
)html";

/// For the content of an element, not for an attribute.
std::string html_text(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const source::Character character = source::first_character(text);
    const char32_t code = character.code.value_or(0);
    const bool is_control = (code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0);
    shown += is_control ? "\uFFFD" : text.substr(0, character.bytes);
    text.remove_prefix(character.bytes);
  }
  return support::markup_text(shown);
}

std::string list_of_lines(const source::SourceFile& source) {
  std::string html;
  int number = 0;
  for (const std::string_view line : log::split(source.text(), "\n")) {
    html += fmt::format("<li value=\"{}\">{}</li>\n", ++number, html_text(line));
  }
  return html;
}

}  // namespace

std::string to_html(const Scene& scene, const source::SourceFile& source) {
  const std::string title = html_text(scene.title);
  const std::string body = fmt::format(kBody, fmt::arg("title", title), fmt::arg("picture", to_svg(scene)),
                                       fmt::arg("source", list_of_lines(source)));
  return explain::html_of({title, kPageStyle, body, kPageScript, kPageScriptHash});
}

}  // namespace parlance::diagram
