#pragma once

#include <string>
#include <string_view>

namespace parlance::explain {

/// All are HTML, CSS or JavaScript already.
struct Page {
  std::string_view title;
  std::string_view style;
  std::string_view body;
  std::string_view script;
  std::string_view script_hash;  ///< as a content security policy has it
};

/// One file, which can load nothing and run no script but its own.
[[nodiscard]] std::string html_of(const Page& page);

}  // namespace parlance::explain
