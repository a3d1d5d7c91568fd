#include "tools/parlance/log_folder.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "runtime/values/error.h"
#include "runtime/values/standard_options.h"
#include "support/files.h"

namespace parlance::cli {
namespace {

namespace fs = std::filesystem;

/// Creates the first of `name(1)`, `name(2)`, ... that does not exist.
template <typename Name>
fs::path make_new_folder(const fs::path& parent, Name name) {
  for (int attempt = 1;; ++attempt) {
    std::error_code error;
    fs::path path = parent / name(attempt);
    if (fs::create_directory(path, error)) {
      return path;
    }
    if (error && error != std::errc::file_exists) {
      throw Error("cannot create the folder " + path.string() + ": " + error.message());
    }
  }
}

constexpr std::string_view kRepeatPrefix = "repeat-";

bool is_numbered(const std::string& name, std::string_view prefix) {
  return name.starts_with(prefix) && name.size() > prefix.size() &&
         name.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
}

}  // namespace

LogFolder::LogFolder(const std::optional<std::string>& chosen, std::string program_name)
    : program_name_(std::move(program_name)),
      path_(chosen.value_or("parlance-logs")),
      kind_(chosen ? Kind::kChosen : Kind::kDefault) {
  support::make_folder(path_);
  if (::access(path_.c_str(), W_OK | X_OK) != 0) {
    throw Error("cannot write logs in " + path_.string() + ": " + std::strerror(errno));
  }
  if (chosen) {
    set_earlier_logs_aside();
    return;
  }
  const std::string stem = fmt::format("{}-{:%Y%m%d-%H%M%S}", program_name_, fmt::localtime(std::time(nullptr)));
  path_ =
      make_new_folder(path_, [&](int attempt) { return attempt == 1 ? stem : fmt::format("{}-{}", stem, attempt); });
}

LogFolder::LogFolder(const LogFolder& parent, Int repeat)
    : program_name_(parent.program_name_),
      path_(parent.path_ / fmt::format("{}{}", kRepeatPrefix, repeat)),
      kind_(Kind::kRepeat) {
  support::make_folder(path_);
}

LogFolder::~LogFolder() {
  if (kind_ != Kind::kChosen && ::rmdir(path_.c_str()) == 0 && kind_ == Kind::kDefault) {
    ::rmdir(path_.parent_path().c_str());
  }
}

LogFolder LogFolder::for_repeat(Int number) const { return {*this, number}; }

std::vector<fs::path> LogFolder::files(const fs::path& folder) const {
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".log" && is_numbered(entry.path().stem(), program_name_ + "-") &&
        entry.is_regular_file() && entry.file_size() > 0) {
      found.push_back(entry.path());
    }
  }
  return found;
}

void LogFolder::set_earlier_logs_aside() const {
  std::vector<fs::path> earlier = files(path_);
  std::vector<fs::path> repeats;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    if (is_numbered(entry.path().filename(), kRepeatPrefix) && entry.is_directory()) {
      repeats.push_back(entry.path());
      std::ranges::copy(files(entry.path()), std::back_inserter(earlier));
    }
  }
  if (earlier.empty()) {
    return;
  }
  const fs::path aside = make_new_folder(path_, [](int attempt) { return fmt::format("earlier-{}", attempt); });
  for (const fs::path& file : earlier) {
    const fs::path moved = aside / file.lexically_relative(path_);
    support::make_folder(moved.parent_path());
    fs::rename(file, moved);
  }
  // One that holds anything else stays.
  for (const fs::path& folder : repeats) {
    ::rmdir(folder.c_str());
  }
  fmt::print(stderr, "parlance: moved the logs of an earlier run to {}\n", aside.string());
}

std::string LogFolder::file_template() const {
  return values::as_template_text(fs::absolute(path_) / program_name_) + "-%p.log";
}

std::vector<results::Log> LogFolder::read() const {
  std::vector<results::Log> logs;
  for (const fs::path& file : files(path_)) {
    logs.push_back(results::read_log(file));
  }
  std::ranges::sort(logs, {}, &results::Log::processor);
  return logs;
}

}  // namespace parlance::cli
