#include "support/installation.h"

#include "runtime/values/error.h"

namespace parlance::support {
namespace {

std::filesystem::path prefix() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
}

std::filesystem::path beside_command(const char* name) {
  std::error_code ignored;
  auto folder = prefix() / name / "parlance";
  if (!std::filesystem::is_directory(folder, ignored)) {
    throw Error("cannot find " + folder.string() +
                "; link to the command instead of copying it out of its installation");
  }
  return folder;
}

}  // namespace

std::filesystem::path shared_folder() { return beside_command("share"); }
std::filesystem::path library_folder() { return beside_command("lib"); }
std::filesystem::path command_path(const char* name) { return prefix() / "bin" / name; }
std::filesystem::path helper_path(const char* name) { return prefix() / "libexec" / name; }

}  // namespace parlance::support
