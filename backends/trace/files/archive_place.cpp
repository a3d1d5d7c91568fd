#include "backends/trace/files/archive_place.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "runtime/values/error.h"
#include "support/files.h"

namespace parlance::trace {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

/// Every file of an archive begins with a chunk's header, which gives the order of bytes; the anchor names the format.
bool is_otf2_file(const fs::path& path, std::string_view magic = "") {
  if (!fs::is_regular_file(fs::symlink_status(path))) {
    return false;
  }
  std::string start(2 + magic.size(), ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start[0] == '\3' && (start[1] == 'B' || start[1] == '#') && start.ends_with(magic);
}

bool is_file_of_location(const fs::path& path) {
  const std::string number = path.stem();
  return (path.extension() == ".evt" || path.extension() == ".def") &&
         number.find_first_not_of("0123456789") == std::string::npos && is_otf2_file(path);
}

}  // namespace

ArchivePlace::ArchivePlace(const fs::path& path) : folder_(path.has_filename() ? path : path.parent_path()) {
  if (path.extension() == ".otf2") {
    folder_ = path.has_parent_path() ? path.parent_path() : ".";
    name_ = path.stem();
    may_make_folder_ = false;
  }
}

fs::path ArchivePlace::folder_for_drafts() const {
  return may_make_folder_ && !is_there(folder_) ? fs::absolute(folder_).parent_path() : folder_;
}

void ArchivePlace::check() const {
  if (::access((folder_for_drafts() / ".").c_str(), W_OK) != 0) {
    const char* const cause = std::strerror(errno);
    throw Error(fmt::format("cannot write {}: {}", anchor().string(), cause));
  }
  const auto require = [&](bool holds, const fs::path& path) {
    if (!holds) {
      throw Error(fmt::format("writing {} would replace {}, which is no part of an OTF2 archive; name another with -o",
                              anchor().string(), path.lexically_normal().string()));
    }
  };
  const auto [locations, definitions, anchor_file] = parts();
  require(!is_there(anchor_file) || is_otf2_file(anchor_file, "OTF2"), anchor_file);
  require(!is_there(definitions) || is_otf2_file(definitions), definitions);
  if (is_there(locations)) {
    require(name_ != "." && name_ != ".." && fs::is_directory(fs::symlink_status(locations)), locations);
    for (const fs::directory_entry& entry : fs::directory_iterator(locations)) {
      require(is_file_of_location(entry.path()), entry.path());
    }
  }
}

void ArchivePlace::take_from(const fs::path& draft) const {
  check();
  const fs::path earlier = draft / (name_ + ".earlier");
  support::make_folder(earlier);
  support::make_folder(folder_);
  // The anchor leaves first and arrives last, so no reader meets a mixture of two archives.
  std::vector<std::pair<fs::path, fs::path>> moves;
  for (const fs::path& part : parts()) {
    if (is_there(part)) {
      moves.emplace(moves.begin(), part, earlier / part.filename());
    }
  }
  for (const fs::path& part : parts()) {
    moves.emplace_back(draft / part.filename(), part);
  }
  for (std::size_t done = 0; done < moves.size(); ++done) {
    std::error_code error;
    if (fs::rename(moves[done].first, moves[done].second, error); error) {
      for (std::error_code ignored; done-- > 0;) {
        fs::rename(moves[done].second, moves[done].first, ignored);
      }
      throw Error(fmt::format("cannot write {}: {}", anchor().string(), error.message()));
    }
  }
}

}  // namespace parlance::trace
