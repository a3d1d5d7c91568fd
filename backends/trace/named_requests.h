#pragma once

#include <map>

#include "backends/trace/requests.h"

namespace parlance::trace {

/// What each processor has yet to await, by name. kUnnamed asks about everything, as an await does.
class NamedRequests {
 public:
  NamedRequests(Int tasks, std::filesystem::path folder);

  /// Gives it its `number`, and returns that.
  std::uint32_t add(Int processor, NameId name, Request request);
  [[nodiscard]] Int count(Int processor, NameId name) const;

  /// Name by name, and in the order of posting within each. The index runs on from one name to the next.
  void for_each(Int processor, NameId name, const PendingRequests::Visitor& visit) const;
  void clear(Int processor, NameId name);

 private:
  Int tasks_;
  std::filesystem::path folder_;
  std::map<NameId, PendingRequests> by_name_;
  std::vector<std::uint32_t> next_numbers_;
};

}  // namespace parlance::trace
