#include "tests/unit/compiler/support.h"

#include <algorithm>
#include <stdexcept>

#include "runtime/values/text.h"
#include "tests/unit/compiler/show.h"

namespace parlance::test {

std::string render_all(const ir::Compilation& compilation) {
  std::string text;
  for (const source::Diagnostic& diagnostic : compilation.diagnostics) {
    text += source::render(diagnostic, compilation.file, false);
  }
  return text;
}

ir::Program program_of(std::string_view source, ir::CompileOptions options) {
  ir::Compilation compilation = ir::compile("test.ncptl", source, options);
  if (!compilation.program) {
    throw std::runtime_error(render_all(compilation));
  }
  return std::move(*compilation.program);
}

std::string lowered(std::string_view source, ir::CompileOptions options) {
  const ir::Compilation compilation = ir::compile("test.ncptl", source, options);
  if (compilation.program) {
    return show(*compilation.program);
  }
  const auto error =
      std::ranges::find(compilation.diagnostics, source::Severity::kError, &source::Diagnostic::severity);
  return "refused: " + (error == compilation.diagnostics.end() ? "without a diagnostic" : error->kind);
}

std::string lowered_value(const std::string& expression) {
  const std::string text = lowered("let n be 0 and p be 0 and q be 0 while task 0 outputs " + expression);
  const std::string prefix = "let n = 0, p = 0, q = 0 {<0> out ";
  return text.starts_with(prefix) ? text.substr(prefix.size(), text.size() - prefix.size() - 1) : text;
}

std::vector<std::string> kinds_of(std::string_view source, ir::CompileOptions options) {
  std::vector<std::string> kinds;
  std::ranges::transform(ir::compile("test.ncptl", source, options).diagnostics, std::back_inserter(kinds),
                         &source::Diagnostic::kind);
  return kinds;
}

std::string read(const std::filesystem::path& path) {
  return values::read_file(PARLANCE_SOURCE_DIR / path, ir::kMaxSourceBytes);
}

std::vector<std::filesystem::path> programs_under(const std::string& folder) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(std::filesystem::path(PARLANCE_SOURCE_DIR) / folder)) {
    if (entry.path().extension() == ".ncptl") {
      paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::string repeat(std::string_view text, std::size_t times) {
  std::string repeated;
  for (std::size_t i = 0; i < times; ++i) {
    repeated += text;
  }
  return repeated;
}

}  // namespace parlance::test
