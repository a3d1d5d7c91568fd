#pragma once

#include <filesystem>
#include <string>

namespace parlance::studio {

/// Has $BROWSER or xdg-open show the address, without waiting. Any user can read a process's arguments, so the browser
/// is given a file in `private_folder` that leads there. Throws Error if there is no browser to start.
void open_browser(const std::string& address, const std::filesystem::path& private_folder);

}  // namespace parlance::studio
