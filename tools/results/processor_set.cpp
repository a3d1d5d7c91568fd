#include "tools/results/processor_set.h"

#include <algorithm>
#include <cstdint>

#include "runtime/log/lines.h"
#include "runtime/values/digits.h"

namespace parlance::results {

std::optional<Int> processor_number(std::string_view text) { return values::whole_number<std::uint32_t>(text); }

std::optional<ProcessorSet> ProcessorSet::parse(std::string_view text) {
  std::vector<Range> ranges;
  for (const std::string_view item : log::split(text, ",")) {
    const std::size_t dash = item.find('-');
    const auto first = processor_number(log::trim(item.substr(0, dash)));
    const auto last = dash == std::string_view::npos ? first : processor_number(log::trim(item.substr(dash + 1)));
    if (!first || !last || *last < *first) {
      return std::nullopt;
    }
    ranges.push_back({*first, *last});
  }
  std::ranges::sort(ranges, {}, &Range::first);
  ProcessorSet set;
  for (const Range range : ranges) {
    set.append(range);
  }
  return set.empty() ? std::nullopt : std::optional(std::move(set));
}

void ProcessorSet::append(Range range) {
  if (!ranges_.empty() && range.first <= ranges_.back().last + 1) {
    ranges_.back().last = std::max(ranges_.back().last, range.last);
  } else {
    ranges_.push_back(range);
  }
}

bool ProcessorSet::contains(Int processor) const {
  const auto range = std::ranges::lower_bound(ranges_, processor, {}, &Range::last);
  return range != ranges_.end() && range->first <= processor;
}

ProcessorSet ProcessorSet::without(const ProcessorSet& others) const {
  ProcessorSet rest;
  for (Range range : ranges_) {
    for (auto other = std::ranges::lower_bound(others.ranges_, range.first, {}, &Range::last);
         other != others.ranges_.end() && other->first <= range.last; ++other) {
      if (other->first > range.first) {
        rest.append({range.first, other->first - 1});
      }
      range.first = other->last + 1;
    }
    if (range.first <= range.last) {
      rest.append(range);
    }
  }
  return rest;
}

std::string ProcessorSet::text() const {
  std::string text;
  for (const auto [first, last] : ranges_) {
    text.append(text.empty() ? "" : ",").append(std::to_string(first));
    if (last > first) {
      text.append(last == first + 1 ? "," : "-").append(std::to_string(last));
    }
  }
  return text;
}

std::string ProcessorSet::phrase() const {
  constexpr std::size_t kLongestList = 60;
  Int count = 0;
  for (const auto [first, last] : ranges_) {
    count += last - first + 1;
  }
  std::string list = text();
  if (list.size() > kLongestList) {
    list = list.substr(0, list.rfind(',', kLongestList)) + ",... (" + std::to_string(count) + " in all)";
  }
  return (count == 1 ? "processor " : "processors ") + list;
}

}  // namespace parlance::results
