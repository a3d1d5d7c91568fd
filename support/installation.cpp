#include "support/installation.h"

#include "runtime/values/error.h"

namespace parlance::support {
namespace {

std::filesystem::path beside_command(const char* name) {
  std::error_code ignored;
  auto folder =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / name / "parlance";
  if (!std::filesystem::is_directory(folder, ignored)) {
    throw Error("cannot find " + folder.string() +
                "; link to the command instead of copying it out of its installation");
  }
  return folder;
}

}  // namespace

std::filesystem::path shared_folder() { return beside_command("share"); }
std::filesystem::path library_folder() { return beside_command("lib"); }

}  // namespace parlance::support
