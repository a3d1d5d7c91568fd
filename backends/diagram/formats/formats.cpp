#include "backends/diagram/formats/formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "backends/diagram/formats/page.h"
#include "backends/diagram/formats/rendering.h"
#include "backends/diagram/formats/tikz.h"
#include "compiler/source/spelling.h"
#include "runtime/values/error.h"
#include "support/files.h"

namespace parlance::diagram {
namespace {

struct Format {
  std::string_view extension;
  std::string (*bytes_of)(const Scene&, const source::SourceFile&);
  bool is_rendered = false;
};

template <std::string (*kConvert)(const Scene&)>
std::string without_source(const Scene& scene, const source::SourceFile& /*source*/) {
  return kConvert(scene);
}

constexpr std::array kFormats{
    Format{".svg", without_source<to_svg>},       Format{".html", to_html},
    Format{".png", without_source<to_png>, true}, Format{".pdf", without_source<to_pdf>, true},
    Format{".tex", without_source<to_tikz>},
};

const Format& format_of(const std::filesystem::path& path) {
  const std::string extension = source::to_lower(path.extension().native());
  std::string known;
  for (const Format& format : kFormats) {
    if (format.extension == extension) {
      return format;
    }
    known.append(known.empty() ? "" : &format == &kFormats.back() ? " or " : ", ").append(format.extension);
  }
  throw Error(fmt::format("cannot tell the format of {}; its name must end in {}", path.string(), known));
}

}  // namespace

void check_format(const std::filesystem::path& path) {
  if (format_of(path).is_rendered) {
    check_renderer();
  }
}

void write_diagram(const Scene& scene, const source::SourceFile& source, const std::filesystem::path& path) {
  support::write_file(path, format_of(path).bytes_of(scene, source));
}

}  // namespace parlance::diagram
