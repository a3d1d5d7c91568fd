#include "compiler/ir/compile.h"

#include <fmt/core.h>

#include <new>

#include "compiler/analysis/analyze.h"
#include "compiler/ir/lower.h"
#include "compiler/syntax/parse.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::ir {
namespace {

/// Fills in `result.file`, which is the reporter's, and says whether that could be done.
bool decode(std::string_view raw_bytes, Compilation& result, source::Reporter& reporter) {
  if (raw_bytes.size() > kMaxSourceBytes) {
    reporter
        .report(source::kSourceTooLarge, {},
                fmt::format("the program is larger than the limit of {} MiB", kMaxSourceBytes >> 20))
        .fix("use loops, or keep tables in a file and read them with 'static_file_data'");
    return false;
  }
  try {
    result.file = source::SourceFile(result.file.name(), values::decode_text(raw_bytes));
  } catch (const Error& error) {
    reporter.report(source::kBadEncoding, {}, fmt::format("cannot read the program: {}", error.what()));
    return false;
  }
  if (const std::string_view start = std::string_view(result.file.text()).substr(0, 64);
      start.find('\0') != std::string_view::npos && start.find_first_of("#\"") > start.find('\0')) {
    reporter.report(source::kBadEncoding, {}, "this is a binary file, not the text of a program");
    return false;
  }
  return true;
}

void run_passes(CompileOptions options, Compilation& result, source::Reporter& reporter) {
  std::optional<syntax::Program> parsed = syntax::parse(reporter);
  if (!parsed) {
    return;
  }
  const auto ast = std::make_shared<const syntax::Program>(std::move(*parsed));
  if (!reporter.has_errors()) {
    result.ast = ast;
  }
  const analysis::Resolution resolution = analysis::analyze(*ast, options.lenient, reporter);
  if (!reporter.has_errors()) {
    result.program = lower(*ast, resolution, result.file);
  }
}

}  // namespace

Compilation compile(std::string name, std::string_view raw_bytes, CompileOptions options) {
  Compilation result{.file = source::SourceFile(std::move(name))};
  source::Reporter reporter(result.file);
  try {
    if (decode(raw_bytes, result, reporter)) {
      run_passes(options, result, reporter);
    }
  } catch (const std::bad_alloc&) {
    reporter.report(source::kSourceTooLarge, {}, "the program is too large for the memory that is available")
        .fix("split long chains into sentences with periods, or use loops");
  }
  result.diagnostics = std::move(reporter).finish();
  return result;
}

}  // namespace parlance::ir
