#include "backends/diagram/formats/converter.h"

#include <fmt/core.h>

#include "runtime/log/lines.h"
#include "runtime/values/error.h"

namespace parlance::diagram {
namespace {

std::string last_lines(std::string_view text) {
  constexpr std::size_t kMostLines = 15;
  const std::vector<std::string_view> lines = log::split(text, "\n");
  std::string kept;
  for (std::size_t i = lines.size() - std::min(lines.size(), kMostLines); i < lines.size(); ++i) {
    kept += lines[i].empty() ? "" : "\n  " + log::without_controls(lines[i]);
  }
  return kept;
}

}  // namespace

Converter::Converter(const std::string& program, std::string packages, const char* variable)
    : words_(variable != nullptr ? support::words_of_variable(variable) : support::Words()),
      packages_(std::move(packages)) {
  const std::string origin = words_.empty() ? "" : fmt::format(", which {} names", variable);
  if (words_.empty()) {
    words_ = {program};
  }
  if (!support::find_program(words_[0])) {
    throw Error(fmt::format("cannot find {}{}; on Debian, install {}", words_[0], origin, packages_));
  }
}

void Converter::run(const support::Words& arguments, const std::filesystem::path& product, bool quiet) const {
  std::string printed;
  const auto keep = [&](std::string_view bytes) { printed += bytes; };
  support::Command command{.words = words_, .on_output = keep, .on_errors = keep};
  support::append(command.words, arguments);
  if (!quiet) {
    fmt::print(stderr, "{}\n", support::join_words(command.words));
  }
  const support::Exit exit = support::run_whole(command);
  if (exit.status != 0) {
    throw Error(
        fmt::format("{} (from {}) failed with status {}{}", words_[0], packages_, exit.status, last_lines(printed)));
  }
  if (std::error_code absent; std::filesystem::file_size(product, absent) == 0 || absent) {
    throw Error(fmt::format("{} (from {}) wrote nothing{}", words_[0], packages_, last_lines(printed)));
  }
}

}  // namespace parlance::diagram
