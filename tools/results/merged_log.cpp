#include "tools/results/merged_log.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <vector>

#include "runtime/log/layout.h"
#include "tools/results/log_files.h"
#include "tools/results/processor_set.h"

namespace parlance::results {
namespace {

using LineIndex = std::uint32_t;

/// From this processor on, the logs have the line, or no longer have it.
struct Change {
  Int processor = 0;
  LineIndex line = 0;
  bool gains = false;
};

/// A line's ranks are kept as changes, so that `#[0-9999]` costs no more than `#[0]`.
struct Index {
  std::vector<std::string_view> lines;  ///< without prefix and newline
  std::vector<LineIndex> shared;
  std::vector<Change> changes;
  std::set<Int> processors;
};

void add_line(std::string_view line, Index& index, Faults& faults) {
  const auto number = static_cast<LineIndex>(index.lines.size());
  if (!line.starts_with("#[")) {
    index.shared.push_back(number);
  } else {
    const std::size_t end = line.find(']');
    const auto ranks = end == std::string_view::npos ? std::nullopt : ProcessorSet::parse(line.substr(2, end - 2));
    if (!ranks) {
      faults.add_damage(number + 1, "the line's list of processors is damaged, so it is left out");
      index.lines.emplace_back();
      return;
    }
    for (const auto [first, last] : ranks->ranges()) {
      index.changes.push_back({first, number, true});
      index.changes.push_back({last + 1, number, false});
    }
    line.remove_prefix(end + 1);
  }
  index.lines.push_back(line);
  if (const auto processor = processor_on(line)) {
    index.processors.insert(*processor);
  }
}

Index index_lines(std::string_view text, Faults& faults) {
  Index index;
  while (!text.empty()) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos && text != log::kSeparator) {
      faults.add_early_end(index.lines.size() + 1, "the file stops within this line, which is left out");
      break;
    }
    add_line(text.substr(0, end), index, faults);
    text.remove_prefix(std::min(text.size() - 1, end) + 1);
  }
  std::ranges::sort(index.changes, {}, &Change::processor);
  return index;
}

void restore_banner(std::vector<std::string_view>& lines) {
  static const std::string kRule = banner_rule(log::kBanner);
  const auto banner = std::ranges::find(lines, kMergedBanner);
  if (banner != lines.end()) {
    *banner = log::kBanner;
    std::replace(lines.begin(), std::ranges::next(banner, 2, lines.end()), std::string_view(banner_rule(kMergedBanner)),
                 std::string_view(kRule));
  }
}

}  // namespace

void unmerge(const LogText& merged, const Warn& warn, const std::function<void(const LogText&)>& visit) {
  Faults faults;
  Index index = index_lines(merged.text, faults);
  restore_banner(index.lines);
  const auto stray = std::ranges::find_if(index.changes, [&](const Change& change) {
    return change.gains && !index.processors.contains(change.processor);
  });
  if (index.processors.empty()) {
    faults.add_damage(index.lines.size(), "the merged log names no processor, so it is left out");
  } else if (stray != index.changes.end()) {
    faults.add_damage(stray->line + 1, "processor " + std::to_string(stray->processor) +
                                           " has no line with its rank, so its log is left out");
  }
  merged.report(faults, warn);

  std::set<LineIndex> own;
  std::vector<LineIndex> lines;
  std::string text;
  auto change = index.changes.begin();
  for (const Int processor : index.processors) {
    for (; change != index.changes.end() && change->processor <= processor; ++change) {
      if (change->gains) {
        own.insert(change->line);
      } else {
        own.erase(change->line);
      }
    }
    lines.clear();
    std::ranges::merge(index.shared, own, std::back_inserter(lines));
    text.clear();
    for (const LineIndex line : lines) {
      text.append(index.lines[line]).push_back('\n');
    }
    LogText log = merged;
    log.text = text;
    log.merged_lines = lines;
    visit(log);
  }
}

}  // namespace parlance::results
