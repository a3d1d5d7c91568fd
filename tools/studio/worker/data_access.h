#pragma once

#include <filesystem>

#include "tools/studio/files/folder.h"

namespace parlance::studio {

class Fields;  // tools/studio/fields.h

/// Where a request's program looks for data files: beside its `path`, or else in the studio's folder.
[[nodiscard]] std::filesystem::path data_folder_of(const Fields& fields, const Folder& folder);

/// From now on, FILE_DATA and STATIC_FILE_DATA in this process look there, and read nothing outside `folder`, which
/// must last.
void confine_data_files(const Fields& fields, const Folder& folder);

}  // namespace parlance::studio
