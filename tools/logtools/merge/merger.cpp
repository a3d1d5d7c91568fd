#include "tools/logtools/merge/merger.h"

#include <algorithm>
#include <functional>
#include <set>

#include "runtime/log/layout.h"
#include "tools/logtools/merge/rounding.h"
#include "tools/results/log_files.h"
#include "tools/results/log_texts.h"
#include "tools/results/processor_set.h"

namespace parlance::logtools {
namespace {

struct Variant {
  std::string_view text;
  std::vector<Int> processors;
};

std::string set_text(std::vector<Int> processors) {
  std::ranges::sort(processors);
  results::ProcessorSet set;
  for (const Int processor : processors) {
    set.append(processor);
  }
  return set.text();
}

}  // namespace

Merger::LineId Merger::intern(std::string_view line) {
  if (const auto found = ids_.find(line); found != ids_.end()) {
    return found->second;
  }
  const auto id = static_cast<LineId>(lines_.size());
  ids_.emplace(lines_.emplace_back(line), id);
  return id;
}

void Merger::add(Int processor, std::string_view text) {
  static const std::string kRule = results::banner_rule(log::kBanner);
  static const std::string kMergedRule = results::banner_rule(results::kMergedBanner);
  // The separator, the banner and its two rules.
  constexpr std::size_t kHeadLines = 4;
  constexpr std::size_t kRememberedLogs = 16;
  Cursor log{processor};
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() + 1);
    if (log.lines.size() < kHeadLines) {
      line = line == log::kBanner ? results::kMergedBanner : line == kRule ? kMergedRule : line;
    }
    log.lines.push_back(simplify_ >= Simplify::kRound ? intern(with_rounded_numbers(line)) : intern(line));
  }
  // What logs share recurs soon. A table of every line so far would only outgrow the processor's cache.
  if (ids_.size() > kRememberedLogs * log.lines.size()) {
    ids_.clear();
  }
  log.lines.shrink_to_fit();
  logs_.push_back(std::move(log));
}

/// A line of only `#` is where the logs fall in step again.
bool Merger::is_waiting(const Cursor* cursor) const {
  return cursor->at == cursor->lines.size() ||
         (!current(cursor).empty() && current(cursor).find_first_not_of('#') == std::string_view::npos);
}

void Merger::take(const Cursors& cursors) {
  std::vector<Variant> variants;
  std::unordered_map<std::string_view, std::size_t> places;
  std::size_t place = 0;
  for (Cursor* cursor : cursors) {
    if (const std::string_view text = current(cursor); variants.empty() || variants[place].text != text) {
      place = places.try_emplace(text, variants.size()).first->second;
      if (place == variants.size()) {
        variants.push_back({text});
      }
    }
    variants[place].processors.push_back(cursor->processor);
    ++cursor->at;
  }
  // A line that looks prefixed already would lose its start when it is unmerged.
  if (variants.size() == 1 && cursors.size() == logs_.size() && !variants[0].text.starts_with("#[")) {
    if (simplify_ == Simplify::kNot) {
      output_.append(variants[0].text).push_back('\n');
    }
    return;
  }
  if ((simplify_ >= Simplify::kDropUnique && variants.size() == logs_.size()) ||
      (simplify_ >= Simplify::kRound && variants.size() == rounded_ranks_)) {
    return;
  }
  std::ranges::stable_sort(variants, std::greater(), [](const Variant& each) { return each.processors.size(); });
  for (Variant& variant : variants) {
    output_.append("#[")
        .append(simplify_ >= Simplify::kCountRanks ? std::to_string(variant.processors.size())
                                                   : set_text(std::move(variant.processors)))
        .append("]")
        .append(variant.text)
        .push_back('\n');
  }
}

/// Only the logs that still move are looked at, so one long log among thousands of short ones costs no more than alone.
void Merger::merge_stretch(Cursors moving) {
  Cursors warned;
  while (true) {
    std::erase_if(moving, [this](const Cursor* cursor) { return is_waiting(cursor); });
    if (moving.empty()) {
      return;
    }
    warned.clear();
    std::ranges::copy_if(moving, std::back_inserter(warned),
                         [this](const Cursor* cursor) { return current(cursor).starts_with("# WARNING: "); });
    take(warned.empty() ? moving : warned);
  }
}

std::string Merger::merge() && {
  std::set<std::string> rounded;
  Cursors unfinished;
  for (Cursor& log : logs_) {
    if (simplify_ >= Simplify::kRound) {
      rounded.insert(with_rounded_numbers(std::to_string(unfinished.size())));
    }
    unfinished.push_back(&log);
  }
  rounded_ranks_ = rounded.size();
  while (true) {
    merge_stretch(unfinished);
    std::erase_if(unfinished, [](const Cursor* cursor) { return cursor->at == cursor->lines.size(); });
    if (unfinished.empty()) {
      return std::move(output_);
    }
    // Where a log lacks a section, it waits at its separator until the others have passed their lone `#`.
    Cursors inner;
    std::ranges::copy_if(unfinished, std::back_inserter(inner),
                         [this](auto* cursor) { return current(cursor) == "#"; });
    take(inner.empty() ? unfinished : inner);
  }
}

}  // namespace parlance::logtools
