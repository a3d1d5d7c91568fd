#include "tools/parlance/draw_choices.h"

#include <fmt/core.h>

#include <array>

#include "backends/network/machine/quantities.h"
#include "runtime/values/digits.h"
#include "runtime/values/options.h"

namespace parlance::cli {
namespace {

using diagram::Range;

// A bare number is in the axis's unit.
constexpr std::array<network::Unit, 1> kTicks{{{"", 1}}};
constexpr std::array<network::Unit, 7> kPicoseconds{{{"", 1'000'000},
                                                     {"ps", 1},
                                                     {"ns", 1000},
                                                     {"us", 1'000'000},
                                                     {"µs", 1'000'000},
                                                     {"ms", 1'000'000'000},
                                                     {"s", 1'000'000'000'000}}};

std::optional<Int> whole_number(std::string_view text) {
  return text.starts_with('-') ? std::nullopt : values::whole_number(text);
}

std::vector<Range> ranges_of(const std::optional<std::string>& list, std::string_view option, Int least) {
  std::vector<Range> ranges;
  for (std::size_t start = 0; list && start <= list->size();) {
    const std::string_view part = std::string_view(*list).substr(start, list->find(',', start) - start);
    const std::size_t dash = part.find('-');
    const std::optional<Int> first = whole_number(part.substr(0, dash));
    const std::optional<Int> last = dash == std::string_view::npos ? first : whole_number(part.substr(dash + 1));
    if (!first || !last || *first < least || *last < *first) {
      throw UsageError(fmt::format("{} needs numbers from {} and rising ranges, such as 1-3,8, but it was given \"{}\"",
                                   option, least, *list));
    }
    ranges.push_back({*first, *last});
    start += part.size() + 1;
  }
  return ranges;
}

Int time_of(const std::string& text, std::string_view option, bool is_timed) {
  const network::Quantity time = is_timed ? read_quantity(text, kPicoseconds) : read_quantity(text, kTicks);
  if (time.fault != network::Quantity::Fault::kNone) {
    throw UsageError(fmt::format(
        "{} needs {}, but it was given \"{}\"", option,
        is_timed ? "a time in ps, ns, us, ms or s, such as 2.5us" : "a whole number of ticks in logical time", text));
  }
  return time.value;
}

Int positive(const std::string& text, std::string_view option) {
  const Int value = as_usage_error([&] { return values::parse_integer(text, option); });
  if (value < 1) {
    throw UsageError(fmt::format("{} must be at least 1, but it was given \"{}\"", option, text));
  }
  return value;
}

diagram::Filter filter_of(const DrawOptions& options, const Platform& platform) {
  diagram::Filter filter{ranges_of(options.only_tasks, "--only-tasks", 0), ranges_of(options.lines, "--lines", 1)};
  for (const Range range : filter.tasks) {
    if (range.last >= platform.tasks()) {
      throw UsageError(fmt::format("--only-tasks names task {}, but the last is {}; -n says how many there are",
                                   range.last, platform.tasks() - 1));
    }
  }
  if (options.from) {
    filter.times.first = time_of(*options.from, "--from", platform.is_timed());
  }
  if (options.to) {
    filter.times.last = time_of(*options.to, "--to", platform.is_timed());
  }
  if (filter.times.last < filter.times.first) {
    throw UsageError(fmt::format("--to {} is before --from {}", *options.to, *options.from));
  }
  if (options.critical_path && filter != diagram::Filter()) {
    throw UsageError(
        "--critical-path follows the whole run, so it cannot go with --only-tasks, --lines, --from or --to");
  }
  return filter;
}

}  // namespace

diagram::DiagramOptions diagram_options(const DrawOptions& options, const Platform& platform) {
  diagram::DiagramOptions chosen{.is_timed = platform.is_timed(),
                                 .filter = filter_of(options, platform),
                                 .shows_critical_path = options.critical_path};
  if (options.most_events) {
    chosen.most_events = positive(*options.most_events, "--max-events");
  }
  if (platform.is_timed()) {
    chosen.platform = fmt::format("predicted for {}, {}, {}", platform.description().name,
                                  platform.machine().topology->shape(), platform.model_name());
    chosen.eager_limit = platform.machine().figures.eager_limit;
  }
  return chosen;
}

Int iterations_drawn(const DrawOptions& options) {
  return options.unfold == "all" ? 0 : positive(options.unfold, "--unfold");
}

}  // namespace parlance::cli
