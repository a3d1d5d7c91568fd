#include "backends/cpp/cpp_backend.h"

#include <fmt/format.h>

#include <sstream>

#include "backends/cpp/bundle.h"
#include "backends/cpp/compiler_driver.h"
#include "backends/cpp/cpp_text.h"
#include "compiler/ir/walk.h"
#include "runtime/values/overloaded.h"

namespace parlance::backends::cpp {
namespace {

namespace fs = std::filesystem;

/// Null for a statement that does not communicate.
const char* communication_verb(const ir::Statement& statement) {
  return std::visit(
      Overloaded{
          [](const ir::Transfer& transfer) { return transfer.send ? "SENDS" : "RECEIVES"; },
          [](const ir::Multicast&) { return "MULTICASTS"; },
          [](const ir::Reduce& reduce) {
            return reduce.form == Reducing::kScan || reduce.form == Reducing::kExclusiveScan ? "SCANS" : "REDUCES";
          },
          [](const ir::Gather&) { return "GATHERS"; }, [](const ir::Scatter&) { return "SCATTERS"; },
          [](const ir::Exchange&) { return "EXCHANGES"; }, [](const ir::Synchronize&) { return "SYNCHRONIZES"; },
          [](const ir::Await&) { return "AWAITS COMPLETION"; }, [](const auto&) -> const char* { return nullptr; }},
      statement.node);
}

void write_text(const Emitted& emitted, const Request& request, const fs::path& output) {
  const fs::path for_c = fs::path(output).replace_extension().concat("-embedded.c");
  protect_source(request, output);
  std::optional<support::Draft> embedded;
  if (emitted.c) {
    protect_source(request, for_c);
    embedded.emplace(for_c, *emitted.c);
  }
  support::Draft program(output, emitted.cpp);
  support::uninterrupted([&] {
    program.commit();
    if (embedded) {
      embedded->commit();
    }
  });
}

class CppBackend final : public Backend {
 public:
  explicit CppBackend(Stack stack) : stack_(std::move(stack)) {}

  [[nodiscard]] std::string help(const ir::Compilation* /*compilation*/) const override { return help_text(stack_); }

  [[nodiscard]] std::vector<source::Diagnostic> objections(const ir::Compilation& compilation) const override {
    if (stack_.target == nullptr) {
      return {};
    }
    const Target& target = *stack_.target;
    const ir::Program& program = *compilation.program;
    std::vector<source::Diagnostic> diagnostics;
    if (program.uses_randomness) {
      diagnostics = refuse_option_names(compilation, {"seed"}, target.backend);
    }
    constexpr std::size_t kMostReported = 20;
    ir::for_each_statement(program, [&](const ir::Statement& statement) {
      const char* verb = communication_verb(statement);
      if (!target.communicates && verb != nullptr && diagnostics.size() < kMostReported) {
        diagnostics.push_back(source::diagnostic_at(
            compilation.file, program.sites[statement.site], source::Severity::kError, "unsupported-statement",
            fmt::format("the {} backend does not support {}", target.backend, verb),
            "use --backend=c_mpi or c_udgram"));
      }
    });
    return diagnostics;
  }

  [[nodiscard]] int produce(const ir::Compilation& compilation, const Request& request) const override {
    const TargetOptions options = read_target_options(stack_, request.arguments);
    const Target& target = *stack_.target;
    const Emitted emitted = emit(compilation, target, options, support::join_words(request.command_line));
    if (request.stage == Stage::kText) {
      request.output ? write_text(emitted, request, *request.output)
                     : support::write_standard_output(as_one_text(emitted));
      return 0;
    }
    const std::string output =
        request.output.value_or(request.base_name + (request.stage == Stage::kObject ? ".o" : ""));
    protect_source(request, output);
    if (request.stage == Stage::kBundle) {
      write_bundle(emitted, target, request.base_name, output);
      return 0;
    }
    if (request.keep_intermediates) {
      const bool drops_suffix = request.stage == Stage::kObject && output.ends_with(".o");
      write_text(emitted, request, output.substr(0, output.size() - (drops_suffix ? 2 : 0)) + ".cpp");
    }
    CompilerDriver driver(target, request.quiet);
    request.stage == Stage::kObject ? driver.make_object(emitted, output) : driver.make_executable(emitted, output);
    if (!request.quiet) {
      fmt::print(stderr, "# Wrote {}\n", output);
    }
    return 0;
  }

 private:
  Stack stack_;
};

}  // namespace

std::string as_one_text(const Emitted& emitted) {
  std::string text = emitted.cpp;
  if (emitted.c) {
    text += "\n// The embedded C, which belongs in a file of its own (name an output to get both files):\n//\n";
    std::istringstream lines(*emitted.c);
    for (std::string line; std::getline(lines, line);) {
      text += comment(line) + "\n";
    }
  }
  return text;
}

std::unique_ptr<Backend> make_backend(Stack stack) { return std::make_unique<CppBackend>(std::move(stack)); }

}  // namespace parlance::backends::cpp
