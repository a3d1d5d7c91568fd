#pragma once

#include <filesystem>
#include <string_view>

namespace parlance::studio {

/// The life of a worker process: answers the server's requests until the server goes. Throws Error.
void serve_as_worker(std::string_view role, const std::filesystem::path& folder, const std::filesystem::path& scratch);

}  // namespace parlance::studio
