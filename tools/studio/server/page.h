#pragma once

#include <string>
#include <string_view>

namespace parlance::studio {

/// index.html, studio.js or studio.css: as built in, or from the folder that PARLANCE_STUDIO_PAGE names. Throws Error.
[[nodiscard]] std::string page_file(std::string_view name);

}  // namespace parlance::studio
