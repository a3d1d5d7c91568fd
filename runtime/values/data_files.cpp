#include "runtime/values/data_files.h"

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>

#include "runtime/values/data_folder.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::values {
namespace {

constexpr std::string_view kBlanks = " \t\n\v\f";

/// Counts from 1, or from -1 at the end.
std::size_t position(Int number, std::size_t count, const char* what, const std::string& where) {
  const auto size = static_cast<Int>(count);
  if (number == 0) {
    throw Error(where + " has no " + what + " 0: " + what + "s count from 1, or from -1 at the end");
  }
  if (number > size || number < -size) {
    throw Error(where + " has no " + what + " " + std::to_string(number) + ": it has " + std::to_string(size));
  }
  return static_cast<std::size_t>(number > 0 ? number - 1 : size + number);
}

std::string describe(const FileCell& cell) {
  return "row " + std::to_string(cell.row) + ", column " + std::to_string(cell.column) + " of " +
         std::string(cell.path);
}

/// The cell's text, short and printable.
std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  text = text.substr(0, text.find('\n'));
  std::string shown(text.substr(0, kLongest));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return '"' + shown + (text.size() > kLongest ? "...\"" : "\"");
}

bool is_wholly_read(const std::string& text, const char* end) {
  const auto read = static_cast<std::size_t>(end - text.c_str());
  return read > 0 && text.find_first_not_of(kBlanks, read) == std::string::npos;
}

}  // namespace

const DataFiles::File& DataFiles::load(std::string_view path) {
  if (const auto known = files_.find(path); known != files_.end() && reading_ == Reading::kOnce) {
    return known->second;
  }
  const std::string name(path);
  File file{.bytes = read_data_file(path, kLargestFile)};
  try {
    file.text = decode_text(file.bytes);
  } catch (const Error& error) {
    throw Error("cannot read " + name + ": " + error.what());
  }
  if (file.text.find('\0') != std::string::npos) {
    throw Error("cannot read " + name + ": it holds zero bytes, so it is not a text file; save it as UTF-8 text");
  }
  for (std::size_t at = 0; at < file.text.size(); at = std::min(file.text.find('\n', at), file.text.size()) + 1) {
    file.row_starts.push_back(at);
  }
  file.row_starts.push_back(file.text.size());
  return files_.insert_or_assign(name, std::move(file)).first->second;
}

std::string DataFiles::find(const FileCell& cell) {
  const std::string path(cell.path);
  if (cell.row_separators != "\n") {
    throw Error("FILE_DATA cannot read " + path + R"( with any row separator but "\n")");
  }
  const File& file = load(cell.path);
  const std::size_t index = position(cell.row, file.row_starts.size() - 1, "row", path);
  const std::string_view row =
      std::string_view(file.text).substr(file.row_starts[index], file.row_starts[index + 1] - file.row_starts[index]);
  std::vector<std::string_view> cells;
  for (std::size_t at = row.find_first_not_of(cell.column_separators); at < row.size();
       at = row.find_first_not_of(cell.column_separators, at + cells.back().size())) {
    cells.push_back(row.substr(at, row.find_first_of(cell.column_separators, at) - at));
  }
  return std::string(
      cells[position(cell.column, cells.size(), "column", "row " + std::to_string(cell.row) + " of " + path)]);
}

void DataFiles::warn_of(const FileCell& cell, const std::string& text, const std::string& value) {
  if (warned_.emplace(cell.path).second) {
    warn_(describe(cell) + " is " + excerpt(text) + ", which FILE_DATA reads as " + value);
  }
}

Int DataFiles::integer(const FileCell& cell) {
  const std::string text = find(cell);
  char* end = nullptr;
  errno = 0;
  const Int value = std::strtoll(text.c_str(), &end, 0);
  if (errno == ERANGE) {
    throw Error(describe(cell) + " is " + excerpt(text) + ", which does not fit in a 64-bit integer");
  }
  const bool is_octal = value != std::strtoll(text.c_str(), nullptr, 10) && text.find_first_of("xX") == text.npos;
  if (is_octal || !is_wholly_read(text, end)) {
    warn_of(cell, text, std::to_string(value));
  }
  return value;
}

double DataFiles::real(const FileCell& cell) {
  // Embedded code may have set a locale with a decimal comma.
  static const locale_t plain = ::newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string text = find(cell);
  char* end = nullptr;
  const double value = ::strtod_l(text.c_str(), &end, plain);
  if (!is_wholly_read(text, end)) {
    warn_of(cell, text, format_number(value));
  }
  return value;
}

Int file_integer(DataFiles& files, const FileCell& cell) { return files.integer(cell); }
double file_real(DataFiles& files, const FileCell& cell) { return files.real(cell); }

}  // namespace parlance::values
