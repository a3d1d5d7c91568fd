#pragma once

// Lets a run take its data files from one folder, whatever paths the program gives them.

#include <functional>
#include <string>
#include <string_view>

namespace parlance::values {

/// If this names a folder, the program reads no data file outside it.
inline constexpr const char* kDataFolderVariable = "PARLANCE_DATA_DIR";

/// A plain file name, different for each path: `../a b` gives `%2E.%2Fa%20b`, and `sizes.txt` itself.
[[nodiscard]] std::string name_in_data_folder(std::string_view path);

/// The file to open for a path in a program.
[[nodiscard]] std::string locate_data_file(std::string_view path);

/// Gives all of a file of at most `limit` bytes, or throws Error.
using FileReader = std::function<std::string(const std::string& path, std::size_t limit)>;

/// For a process that evaluates programs which may not read every file that it may.
void set_data_file_reader(FileReader reader);

/// The bytes of a path in a program. Throws Error.
[[nodiscard]] std::string read_data_file(std::string_view path, std::size_t limit);

}  // namespace parlance::values
