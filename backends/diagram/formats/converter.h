#pragma once

#include <string>

#include "support/process.h"

namespace parlance::diagram {

/// Another program that turns one format into the next.
class Converter {
 public:
  /// `variable`, if there is one and it is set, has the command to run instead. Throws Error, naming the Debian
  /// packages, if the program is not installed.
  Converter(const std::string& program, std::string packages, const char* variable = nullptr);

  /// Throws Error, with the end of what the program printed, if it fails or leaves `product` empty.
  void run(const support::Words& arguments, const std::filesystem::path& product, bool quiet = true) const;

 private:
  support::Words words_;
  std::string packages_;
};

}  // namespace parlance::diagram
