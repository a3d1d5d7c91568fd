#include "backends/stats/categories.h"

#include <fmt/format.h>

#include <iterator>
#include <map>
#include <numeric>

namespace parlance::stats {
namespace {

using interpret::EventKind;

const char* plural(Count count) { return count == 1 ? "" : "s"; }

class Describer {
 public:
  Describer(const Tally& tally, Lists lists) : tally_(tally), lists_(lists) {
    for (std::size_t index = 0; index < interpret::kEventKinds; ++index) {
      if (const auto kind = static_cast<EventKind>(index); !tally.events(kind).empty()) {
        kinds_.push_back(kind);
      }
    }
  }

  [[nodiscard]] std::vector<Line> traffic() const {
    return {{"Total messages sent", tally_.total_sent().messages},
            {"Total bytes sent", tally_.total_sent().bytes},
            {"Unique message sizes sent", list_of_keys(tally_.sizes_sent())}};
  }

  [[nodiscard]] std::vector<Line> traffic_by_processor() const {
    std::vector<Line> lines;
    const auto add = [&](const char* verb, const char* unit, auto count_of) {
      for (const auto& [count, processors] : group_by(count_of)) {
        lines.push_back(
            {fmt::format("Processors {} a total of {} {}{}", verb, count, unit, plural(count)), list(processors)});
      }
    };
    add("sending", "byte", [&](Int processor) { return tally_.sent(processor).bytes; });
    add("receiving", "byte", [&](Int processor) { return tally_.received(processor).bytes; });
    add("sending", "message", [&](Int processor) { return tally_.sent(processor).messages; });
    add("receiving", "message", [&](Int processor) { return tally_.received(processor).messages; });
    return lines;
  }

  [[nodiscard]] std::vector<Line> peers() const {
    const auto offsets_of = [&](Int processor) {
      std::vector<std::int32_t> offsets;
      offsets.reserve(tally_.targets_of(processor).size());
      for (const auto& target : tally_.targets_of(processor)) {
        offsets.push_back(target.key - static_cast<std::int32_t>(processor));
      }
      return offsets;
    };
    std::vector<Line> lines;
    for (const auto& [offsets, processors] : group_by(offsets_of)) {
      if (!offsets.empty()) {
        lines.push_back({fmt::format("Processors posting SEND events to offsets {{{:+}}}", fmt::join(offsets, ", ")),
                         list(processors)});
      }
    }
    return lines;
  }

  [[nodiscard]] std::vector<Line> crossings() const {
    if (tally_.tasks() < 2) {
      return {};
    }
    return {{"Bisection messages", tally_.crossings().messages}, {"Bisection bytes", tally_.crossings().bytes}};
  }

  [[nodiscard]] std::vector<Line> mappings() const {
    std::vector<Line> lines;
    for (Int processor = 0; processor < tally_.tasks(); ++processor) {
      if (const Tally::Processors tasks = tally_.tasks_on(processor); !tasks.empty()) {
        lines.push_back({fmt::format("Tasks assigned to processor {0} (besides {0})", processor), list_of_keys(tasks)});
      }
    }
    for (Int task = 0; task < tally_.tasks(); ++task) {
      if (const Tally::Processors processors = tally_.processors_of(task); !processors.empty()) {
        lines.push_back(
            {fmt::format("Processors to which task {0} was assigned (besides {0})", task), list_of_keys(processors)});
      }
    }
    return lines;
  }

  [[nodiscard]] std::vector<Line> events() const {
    std::vector<Line> lines;
    for (const EventKind kind : kinds_) {
      const std::span<const Int> counts = tally_.events(kind);
      lines.push_back({fmt::format("Total number of {} events", name_of(kind)),
                       std::accumulate(counts.begin(), counts.end(), Int{0})});
    }
    return lines;
  }

  [[nodiscard]] std::vector<Line> event_sets() const {
    const auto names_of = [&](Int processor) {
      std::vector<std::string_view> names;
      names.reserve(kinds_.size());
      for (const EventKind kind : kinds_) {
        if (count_of(kind, processor) > 0) {
          names.push_back(name_of(kind));
        }
      }
      return names;
    };
    std::vector<Line> lines;
    for (const auto& [names, processors] : group_by(names_of)) {
      lines.push_back({fmt::format("Processors executing only {{{}}}", fmt::join(names, ", ")), list(processors)});
    }
    return lines;
  }

  [[nodiscard]] std::vector<Line> events_by_processor() const {
    std::vector<Line> lines;
    for (const EventKind kind : kinds_) {
      for (const auto& [count, processors] : group_by([&](Int processor) { return count_of(kind, processor); })) {
        if (count > 0) {
          lines.push_back({fmt::format("Processors executing {} {} event{}", count, name_of(kind), plural(count)),
                           list(processors)});
        }
      }
    }
    return lines;
  }

 private:
  [[nodiscard]] Count count_of(EventKind kind, Int processor) const {
    return static_cast<Count>(tally_.events(kind)[static_cast<std::size_t>(processor)]);
  }

  template <typename KeyOf>
  [[nodiscard]] std::map<std::invoke_result_t<KeyOf, Int>, std::vector<Int>> group_by(KeyOf key_of) const {
    std::map<std::invoke_result_t<KeyOf, Int>, std::vector<Int>> groups;
    for (Int processor = 0; processor < tally_.tasks(); ++processor) {
      groups[key_of(processor)].push_back(processor);
    }
    return groups;
  }

  /// `0-2, 5, 6`, of numbers that ascend.
  [[nodiscard]] std::string list(const std::vector<Int>& numbers) const {
    std::string text;
    for (std::size_t first = 0; first < numbers.size(); ++first) {
      std::size_t last = first;
      while (lists_ == Lists::kWithRanges && last + 1 < numbers.size() && numbers[last + 1] - 1 == numbers[last]) {
        ++last;
      }
      fmt::format_to(std::back_inserter(text), "{}{}", first == 0 ? "" : ", ", numbers[first]);
      if (last - first >= 2) {
        fmt::format_to(std::back_inserter(text), "-{}", numbers[last]);
        first = last;
      }
    }
    return text.empty() ? "none" : text;
  }

  template <typename Number>
  [[nodiscard]] std::string list_of_keys(std::span<const Member<Number>> members) const {
    std::vector<Int> numbers(members.size());
    std::ranges::transform(members, numbers.begin(), &Member<Number>::key);
    return list(numbers);
  }

  const Tally& tally_;
  Lists lists_;
  std::vector<EventKind> kinds_;  ///< those that occurred
};

}  // namespace

std::vector<Category> categories_of(const Tally& tally, const Execution& execution, Lists lists) {
  const Describer describer(tally, lists);
  std::vector<Category> categories{{"Execution parameters",
                                    {{"Number of processors", tally.tasks()},
                                     {"Random-number seed", execution.seed},
                                     {"Command line", execution.command_line},
                                     {"Timestamp", execution.timestamp}}}};
  categories.push_back({"Message traffic", describer.traffic()});
  categories.push_back({"Per-processor message traffic", describer.traffic_by_processor()});
  categories.push_back({"Processor SEND-event peers", describer.peers()});
  categories.push_back({"Network bisection crossings", describer.crossings()});
  categories.push_back({"Processor/task mappings", describer.mappings()});
  categories.push_back({"Event tallies", describer.events()});
  categories.push_back({"Per-processor event sets", describer.event_sets()});
  categories.push_back({"Per-processor event tallies", describer.events_by_processor()});
  return categories;
}

bool exclude(std::vector<Category>& categories, const std::string& name) {
  std::size_t dropped = std::erase_if(categories, [&](const Category& category) { return category.name == name; });
  for (Category& category : categories) {
    dropped += std::erase_if(category.lines, [&](const Line& line) { return line.key == name; });
  }
  return dropped > 0;
}

}  // namespace parlance::stats
