#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/compile.h"

namespace parlance::test {

[[nodiscard]] std::string render_all(const ir::Compilation& compilation);

/// Throws, with the diagnostics, if the program is refused.
[[nodiscard]] ir::Program program_of(std::string_view source, ir::CompileOptions options = {});

/// The IR as `show` gives it, or "refused: " and the kind of the first error.
[[nodiscard]] std::string lowered(std::string_view source, ir::CompileOptions options = {});

/// The same for one expression, which may use the variables n, p and q.
[[nodiscard]] std::string lowered_value(const std::string& expression);

/// The kind of each diagnostic, in order.
[[nodiscard]] std::vector<std::string> kinds_of(std::string_view source, ir::CompileOptions options = {});

/// `path` is absolute, or from the root of the repository.
[[nodiscard]] std::string read(const std::filesystem::path& path);

/// The .ncptl files anywhere under a folder of the repository, sorted.
[[nodiscard]] std::vector<std::filesystem::path> programs_under(const std::string& folder);

[[nodiscard]] std::string repeat(std::string_view text, std::size_t times);

}  // namespace parlance::test
