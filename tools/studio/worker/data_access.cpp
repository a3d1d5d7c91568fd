#include "tools/studio/worker/data_access.h"

#include "runtime/values/data_folder.h"
#include "tools/studio/fields.h"

namespace parlance::studio {

std::filesystem::path data_folder_of(const Fields& fields, const Folder& folder) {
  return fields.has("path") ? folder.resolve_program(fields.text("path")).parent_path() : "";
}

void confine_data_files(const Fields& fields, const Folder& folder) {
  values::set_data_file_reader(
      [&folder, start = data_folder_of(fields, folder)](const std::string& path, std::size_t limit) {
        std::optional<std::string> bytes = folder.read(folder.resolve(start / path), limit);
        if (!bytes) {
          throw Error("cannot read " + (start / path).string() + ": there is no such file");
        }
        return std::move(*bytes);
      });
}

}  // namespace parlance::studio
