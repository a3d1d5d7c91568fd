#include "runtime/log/comments.h"

#include <sys/wait.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "runtime/log/lines.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::log {
namespace {

constexpr std::size_t kLongestCommentBytes = std::size_t{16} << 20;

std::string output_of(const std::string& command) {
  struct ClosePipe {
    void operator()(std::FILE* pipe) const { ::pclose(pipe); }
  };
  std::unique_ptr<std::FILE, ClosePipe> pipe(::popen(command.c_str(), "r"));
  if (!pipe) {
    throw Error(std::string("cannot start a shell: ") + std::strerror(errno));
  }
  std::string output = values::read_descriptor(::fileno(pipe.get()), "the command's output", kLongestCommentBytes);
  const int status = ::pclose(pipe.release());
  if (status == -1) {
    throw Error(std::string("cannot learn how the command ended: ") + std::strerror(errno));
  }
  if (WIFSIGNALED(status)) {
    throw Error("the command was ended by signal " + std::to_string(WTERMSIG(status)));
  }
  if (status != 0) {
    throw Error("the command failed with status " + std::to_string(WEXITSTATUS(status)));
  }
  return output;
}

void add_lines(Entries& entries, const std::string& key, std::string_view text, int& number) {
  for (const std::string_view line : split(text, "\n")) {
    entries.push_back({key + std::to_string(++number), std::string(line)});
  }
}

}  // namespace

Entries expand_comments(std::span<const std::string> comments, bool may_start_child) {
  Entries entries;
  int plain_lines = 0;
  for (const std::string& comment : comments) {
    int lines = 0;
    try {
      if (comment.starts_with('@')) {
        const std::string path = comment.substr(1);
        const std::string text = values::decode_text(values::read_file(path, kLongestCommentBytes));
        add_lines(entries, "Contents of " + path + ", line ", text, lines);
      } else if (comment.starts_with('!')) {
        if (!may_start_child) {
          throw Error("no command may be run while NCPTL_NOFORK is set");
        }
        const std::string command = comment.substr(1);
        add_lines(entries, "Output of \"" + command + "\", line ", output_of(command), lines);
      } else {
        add_lines(entries, "User comment ", comment.empty() ? "\n" : comment, plain_lines);
      }
    } catch (const Error& error) {
      throw Error("--comment='" + comment + "': " + error.what());
    }
  }
  return entries;
}

}  // namespace parlance::log
