#include <algorithm>
#include <array>

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "tools/logtools/extract/extracts.h"
#include "tools/logtools/extract/markup.h"

namespace parlance::logtools {
namespace {

struct ListFormat {
  std::string_view name;
  std::string_view list_begin;
  std::string_view item_begin;
  std::string_view item_end;
  std::string_view list_end;
  std::string (*escape)(std::string_view);
};

constexpr std::array kListFormats{
    ListFormat{"text", "", "* ", "\n", "", log::without_controls},
    ListFormat{"html", "<ul>\n", "  <li>", "</li>\n", "</ul>\n", html_text},
    ListFormat{"latex", "\\begin{itemize}\n", "  \\item ", "\n", "\\end{itemize}\n", latex_text},
};

}  // namespace

OneLogsText warnings_extract(Settings& settings) {
  const std::string name = settings.format({"text", "html", "latex"});
  const ListFormat& format = *std::ranges::find(kListFormats, name, &ListFormat::name);
  const std::string list_begin = settings.layout("listbegin", format.list_begin);
  const std::string item_begin = settings.layout("itembegin", format.item_begin);
  const std::string item_end = settings.layout("itemend", format.item_end);
  const std::string list_end = settings.layout("listend", format.list_end);
  return [=, escape = format.escape](const results::LogText& /*log*/, const results::Sections& sections) {
    std::string text = list_begin;
    for (const auto* lines : {&sections.prologue, &sections.epilogue}) {
      for (const results::KeyLine& line : *lines) {
        if (line.key == log::kWarningKey) {
          text.append(item_begin).append(escape(line.value)).append(item_end);
        }
      }
    }
    return text + list_end;
  };
}

}  // namespace parlance::logtools
