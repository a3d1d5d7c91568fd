#include <sys/stat.h>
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

/// The draft is made in a private folder, so that a private program is never open to others.
void replace_file(const std::string& path, std::string_view bytes) {
  const auto require = [&](bool succeeded) {
    if (!succeeded) {
      throw Error("cannot write " + path + ": " + std::strerror(errno));
    }
  };
  const fs::path target = fs::canonical(path);
  struct stat old{};
  require(::stat(target.c_str(), &old) == 0 && ::access(target.c_str(), W_OK) == 0 &&
          ::access(target.parent_path().c_str(), W_OK) == 0);
  const support::TemporaryFolder folder(target.parent_path());
  const fs::path draft = folder.path() / target.filename();
  support::write_file(draft, bytes);
  // Only root can give a file away, but anybody can keep a group that they are in.
  if (::chown(draft.c_str(), old.st_uid, old.st_gid) != 0) {
    std::ignore = ::chown(draft.c_str(), static_cast<uid_t>(-1), old.st_gid);
  }
  require(::chmod(draft.c_str(), old.st_mode & ALLPERMS) == 0 && ::rename(draft.c_str(), target.c_str()) == 0);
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
