#include "tools/studio/server/page.h"

#include <cstdlib>
#include <filesystem>
#include <limits>

#include "runtime/values/text.h"

// The assembler copies each file in, from a folder on its search path, and a zero byte ends it.
asm(R"(
  .pushsection .rodata
kStudioMarkup:
  .incbin "index.html"
  .byte 0
kStudioScript:
  .incbin "studio.js"
  .byte 0
kStudioStyle:
  .incbin "studio.css"
  .byte 0
  .popsection
)");

extern "C" {
[[gnu::visibility("hidden")]] extern const char kStudioMarkup[];
[[gnu::visibility("hidden")]] extern const char kStudioScript[];
[[gnu::visibility("hidden")]] extern const char kStudioStyle[];
}

namespace parlance::studio {

std::string page_file(std::string_view name) {
  if (const char* folder = std::getenv("PARLANCE_STUDIO_PAGE"); folder != nullptr && *folder != '\0') {
    return values::read_file(std::filesystem::path(folder) / name, std::numeric_limits<std::size_t>::max());
  }
  return name == "index.html" ? kStudioMarkup : name == "studio.js" ? kStudioScript : kStudioStyle;
}

}  // namespace parlance::studio
