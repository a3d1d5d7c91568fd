#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/logtools/common/tool.h"

namespace parlance::logtools {

/// The options that belong to one kind of extract or one format. It notes which of them were asked for.
class Settings {
 public:
  explicit Settings(const CommandLine& line);

  /// The value of --format, which must be one of `formats`; by default the first.
  [[nodiscard]] std::string format(std::initializer_list<std::string_view> formats) const;

  [[nodiscard]] bool flag(const std::string& name);
  [[nodiscard]] std::vector<std::string> all(const std::string& name);

  /// The last value. Without `bare`, the option needs one.
  [[nodiscard]] std::optional<std::string> text(const std::string& name, std::optional<std::string> bare = {});
  [[nodiscard]] std::optional<std::size_t> number(const std::string& name, std::size_t bare);

  /// With its backslash escapes replaced.
  [[nodiscard]] std::string layout(const std::string& name, std::string_view otherwise = "");

  /// Throws UsageError if one of these options of coNCePTuaL is given.
  void refuse(std::initializer_list<std::string_view> names) const;

  void warn_of_unused(const results::Warn& warn) const;

 private:
  std::optional<std::string> format_;
  std::vector<Option> options_;
  std::set<std::string> used_;
};

/// `@FILE` stands for the file's text less one final newline, and `@@x` for `@x`.
[[nodiscard]] std::string expand_file_reference(const std::string& value);

/// Replaces `\n`, `\t`, `\x41`, `\101` and the like.
[[nodiscard]] std::string expand_escapes(std::string_view text);

}  // namespace parlance::logtools
