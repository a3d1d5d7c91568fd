#pragma once

#include <string>
#include <vector>

namespace parlance::log {

/// A `# KEY: VALUE` line. Any bytes may be given; the writer keeps them on their line.
struct Entry {
  std::string key;
  std::string value;

  bool operator==(const Entry&) const = default;
};

using Entries = std::vector<Entry>;

}  // namespace parlance::log
