#include "backends/check/task_counts.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "backends/interpret/interpreter.h"
#include "runtime/values/error.h"
#include "runtime/values/options.h"

namespace parlance::check {

std::vector<Int> parse_task_counts(std::string_view text) {
  std::set<Int> counts;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    const std::string_view item = text.substr(start, end - start);
    const std::size_t dash = item.find('-', 1);
    const Int low = values::parse_integer(item.substr(0, dash), "--tasks");
    const Int high = dash == std::string_view::npos ? low : values::parse_integer(item.substr(dash + 1), "--tasks");
    interpret::check_task_limits(low);
    interpret::check_task_limits(high);
    if (low > high) {
      throw Error(fmt::format("the range of task counts {} runs backwards", item));
    }
    for (Int count = low; count <= high && counts.size() <= kMostTaskCounts; ++count) {
      counts.insert(count);
    }
  }
  if (counts.size() > kMostTaskCounts) {
    throw Error(fmt::format("{} names more than {} task counts; list fewer, as in 2-16,64,1K", text, kMostTaskCounts));
  }
  return {counts.begin(), counts.end()};
}

}  // namespace parlance::check
