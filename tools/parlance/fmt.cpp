#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "compiler/format/encoding.h"
#include "compiler/format/format.h"
#include "compiler/source/diagnostic_kinds.h"
#include "support/files.h"
#include "tools/common/main_guard.h"
#include "tools/parlance/programs.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {
namespace {

namespace fs = std::filesystem;

struct FmtOptions {
  std::vector<std::string> programs;
  bool check = false;
};

/// Renaming would replace a file that the user has protected.
void replace_file(const std::string& path, std::string_view bytes) {
  if (::access(path.c_str(), W_OK) != 0) {
    throw Error("cannot write " + path + ": " + std::strerror(errno));
  }
  support::write_file(path, bytes);
}

/// The new layout shows the structure as it is, and so would bury this sign that the author meant another.
void warn_of_misleading_indentation(ir::Compilation& compilation) {
  std::erase_if(compilation.diagnostics, [](const source::Diagnostic& diagnostic) {
    return diagnostic.kind != source::kMisleadingIndentation.name;
  });
  tools::print_diagnostics(compilation.diagnostics, compilation.file);
}

std::string formatted_bytes(const tools::ProgramInput& input, const ir::Compilation& compilation) {
  std::string bytes =
      format::encode(format::lay_out(compilation.file, *compilation.ast), format::decode(input.bytes).encoding);
  if (bytes.size() > source::kMaxSourceBytes) {
    throw Error(input.name + " is left alone: its layout would make it larger than a program may be");
  }
  if (bytes != input.bytes &&
      !format::differ_only_in_layout(compilation.file, source::SourceFile(input.name, format::decode(bytes).text))) {
    throw Error(input.name + " is left alone: its layout would change a word or a comment, which is a bug in Parlance");
  }
  return bytes;
}

Status format_program(const std::string& name, bool check) {
  const tools::ProgramInput input = find_program(name);
  ir::Compilation compilation = ir::compile(input.name, input.bytes);
  if (!compilation.ast) {
    tools::print_diagnostics(compilation.diagnostics, compilation.file);
    return kFailure;
  }
  warn_of_misleading_indentation(compilation);
  const std::string bytes = formatted_bytes(input, compilation);
  if (check) {
    support::write_standard_output(bytes == input.bytes ? "" : input.name + "\n");
    return bytes == input.bytes ? kSuccess : kBadVerdict;
  }
  if (const bool is_users_file = input.path == name && fs::is_regular_file(name); !is_users_file) {
    support::write_standard_output(bytes);
  } else if (bytes != input.bytes) {
    replace_file(name, bytes);
  }
  return kSuccess;
}

int format_programs(const FmtOptions& options) {
  Status worst = kSuccess;
  for (const std::string& name : options.programs) {
    Status status = kFailure;
    try {
      status = format_program(name, options.check);
    } catch (const Error& error) {
      tools::print_error("parlance", error.what());
    }
    worst = worst == kFailure || status == kSuccess ? worst : status;
  }
  return worst;
}

}  // namespace

Runner declare_fmt(Subcommand& command) {
  const auto options = std::make_shared<FmtOptions>();
  command.positional("PROGRAM", options->programs,
                     "Files to rewrite; - for standard input, or an example's name, prints the result");
  command.flag("--check", options->check, "Change nothing; list the programs that would change, and end with status 3");
  return [options] { return format_programs(*options); };
}

}  // namespace parlance::cli
