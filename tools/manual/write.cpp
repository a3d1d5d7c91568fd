#include "tools/manual/write.h"

#include "support/files.h"
#include "tools/manual/formats.h"

namespace parlance::manual {

bool is_wanted(std::span<const std::string> words) {
  return words.size() == 3 && words[1] == "--write-manual-for-build";
}

void write(const Command& command, std::span<const std::string> words) {
  const auto put = [&](const char* place, const std::string& name, const std::string& text) {
    const std::filesystem::path folder = std::filesystem::path(words.back()) / "share" / place;
    support::make_folder(folder);
    support::write_file(folder / name, text);
  };
  put("man/man1", command.name + ".1", man_page(command, nullptr));
  for (const Command& subcommand : command.subcommands) {
    put("man/man1", command.name + "-" + subcommand.name + ".1", man_page(subcommand, &command));
  }
  put("bash-completion/completions", command.name, bash_completion(command));
  put("zsh/site-functions", "_" + command.name, zsh_completion(command));
  put("fish/vendor_completions.d", command.name + ".fish", fish_completion(command));
}

}  // namespace parlance::manual
