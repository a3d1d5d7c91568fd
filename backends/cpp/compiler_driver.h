#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "backends/cpp/emitter.h"
#include "backends/cpp/toolchain.h"
#include "support/cache.h"

namespace parlance::backends::cpp {

/// Has the user's compilers build an emitted program. Their messages go to standard error; a failure throws Error.
class CompilerDriver {
 public:
  CompilerDriver(const Target& target, bool quiet);

  void make_executable(const Emitted& emitted, const std::filesystem::path& output);
  void make_object(const Emitted& emitted, const std::filesystem::path& output);

  /// Changes whenever the executable would, apart from what embedded code includes or links.
  [[nodiscard]] std::string cache_key(const Emitted& emitted);

  [[nodiscard]] const Toolchain& toolchain() const { return toolchain_; }

 private:
  [[nodiscard]] support::Words cpp_command(const char* optimization) const;
  support::Words compile(const Emitted& emitted, const std::filesystem::path& folder);
  support::Words runtime_files();
  support::Words transport_for_other_mpi();
  std::string capture(support::Words words) const;
  [[nodiscard]] bool try_with_gold(support::Words link) const;
  void execute(support::Words words, const char* what) const;

  const Target& target_;
  bool quiet_;
  Toolchain toolchain_;
  std::optional<support::Cache> cache_;
};

/// The .cpp files of one of the runtime's installed folders, such as `transport/mpi`, sorted.
[[nodiscard]] std::vector<std::filesystem::path> runtime_sources(const std::string& folder);

}  // namespace parlance::backends::cpp
