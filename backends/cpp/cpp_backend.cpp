#include "backends/cpp/cpp_backend.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "backends/cpp/bundle.h"
#include "backends/cpp/compiler_driver.h"
#include "backends/cpp/cpp_text.h"
#include "compiler/ir/walk.h"
#include "runtime/values/error.h"
#include "runtime/values/mpi_operators.h"
#include "runtime/values/overloaded.h"

namespace parlance::backends::cpp {
namespace {

namespace fs = std::filesystem;

/// Null for a statement that does not communicate.
const char* communication_verb(const ir::Statement& statement) {
  return std::visit(
      Overloaded{[](const ir::Transfer& transfer) { return transfer.send ? "SENDS" : "RECEIVES"; },
                 [](const ir::Multicast&) { return "MULTICASTS"; }, [](const ir::Reduce&) { return "REDUCES"; },
                 [](const ir::Synchronize&) { return "SYNCHRONIZES"; },
                 [](const ir::Await&) { return "AWAITS COMPLETION"; },
                 [](const auto&) -> const char* { return nullptr; }},
      statement.node);
}

TargetOptions read_arguments(const Target& target, const std::vector<std::string>& arguments) {
  TargetOptions options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    if (target.uses_mpi && word == "--ssend") {
      options.synchronous_sends = true;
    } else if (target.uses_mpi && word.starts_with("--reduce=")) {
      options.reduction_operator = word.substr(word.find('=') + 1);
    } else if (target.uses_mpi && word == "--reduce") {
      options.reduction_operator = i + 1 < arguments.size() ? arguments[++i] : "";
    } else if (word == "--curses") {
      throw Error("Parlance has no --curses; to see where a program is stuck, run it with --timeout");
    } else {
      // Job scripts pass such words, so they cannot be an error.
      fmt::print(stderr, "warning: the {} backend ignores \"{}\"; a program's own options are given when it runs\n",
                 target.backend, word);
    }
  }
  check(options);
  return options;
}

void write_text(const Emitted& emitted, const Request& request, const fs::path& output) {
  const fs::path for_c = fs::path(output).replace_extension().concat("-embedded.c");
  protect_source(request, output);
  support::write_file(output, emitted.cpp);
  if (emitted.c) {
    protect_source(request, for_c);
    support::write_file(for_c, *emitted.c);
  }
}

/// One stream cannot hold two files, so the C follows as a comment.
void print_text(const Emitted& emitted) {
  std::string text = emitted.cpp;
  if (emitted.c) {
    text += "\n// The embedded C, which belongs in a file of its own (name an output to get both files):\n//\n";
    std::istringstream lines(*emitted.c);
    for (std::string line; std::getline(lines, line);) {
      text += comment(line) + "\n";
    }
  }
  support::write_standard_output(text);
}

class CppBackend final : public Backend {
 public:
  explicit CppBackend(const Target& target) : target_(target) {}

  [[nodiscard]] std::string help(const ir::Compilation* /*compilation*/) const override {
    if (!target_.uses_mpi) {
      return fmt::format(
          "The {} backend has no options. It honours CXX, CC, CPPFLAGS, CXXFLAGS, CFLAGS, LDFLAGS and LIBS.\n",
          target_.backend);
    }
    return "Options of the c_mpi backend:\n"
           "  --ssend      send with MPI_Ssend and MPI_Issend\n"
           "  --reduce=OP  reduce with this MPI operator [default: MPI_SUM]\n"
           "It honours MPICXX, MPICC, CXX, CPPFLAGS, CXXFLAGS, CFLAGS, LDFLAGS and LIBS, and the flags with MPI "
           "before.\n";
  }

  [[nodiscard]] std::vector<source::Diagnostic> objections(const ir::Compilation& compilation) const override {
    const ir::Program& program = *compilation.program;
    std::vector<source::Diagnostic> diagnostics;
    if (program.uses_randomness) {
      diagnostics = refuse_option_names(compilation, {"seed"}, target_.backend);
    }
    constexpr std::size_t kMostReported = 20;
    ir::for_each_statement(program, [&](const ir::Statement& statement) {
      const char* verb = communication_verb(statement);
      if (!target_.communicates && verb != nullptr && diagnostics.size() < kMostReported) {
        diagnostics.push_back(source::diagnostic_at(
            compilation.file, program.sites[statement.site], source::Severity::kError, "unsupported-statement",
            fmt::format("the {} backend does not support {}", target_.backend, verb),
            "use --backend=c_mpi or c_udgram"));
      }
    });
    return diagnostics;
  }

  [[nodiscard]] int produce(const ir::Compilation& compilation, const Request& request) const override {
    const Emitted emitted = emit(compilation, target_, read_arguments(target_, request.arguments),
                                 support::join_words(request.command_line));
    if (request.stage == Stage::kText) {
      request.output ? write_text(emitted, request, *request.output) : print_text(emitted);
      return 0;
    }
    const std::string output =
        request.output.value_or(request.base_name + (request.stage == Stage::kObject ? ".o" : ""));
    protect_source(request, output);
    if (request.stage == Stage::kBundle) {
      write_bundle(emitted, target_, request.base_name, output);
      return 0;
    }
    if (request.keep_intermediates) {
      const bool drops_suffix = request.stage == Stage::kObject && output.ends_with(".o");
      write_text(emitted, request, output.substr(0, output.size() - (drops_suffix ? 2 : 0)) + ".cpp");
    }
    CompilerDriver driver(target_, request.quiet);
    request.stage == Stage::kObject ? driver.make_object(emitted, output) : driver.make_executable(emitted, output);
    if (!request.quiet) {
      fmt::print(stderr, "# Wrote {}\n", output);
    }
    return 0;
  }

 private:
  const Target& target_;
};

}  // namespace

void check(const TargetOptions& options) {
  if (std::ranges::find(kReductionOperators, options.reduction_operator) == kReductionOperators.end()) {
    throw Error(fmt::format("--reduce needs one of {}, but was given \"{}\"", fmt::join(kReductionOperators, ", "),
                            options.reduction_operator));
  }
}

std::unique_ptr<Backend> make_backend(const Target& target) { return std::make_unique<CppBackend>(target); }

}  // namespace parlance::backends::cpp
