#include "tools/sketch/guesses.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>

namespace parlance::sketch {
namespace {

/// With more peers than this, a list of them is no rule.
constexpr std::size_t kMostPeers = 4;
constexpr Int kWidestTree = 8;
constexpr Int kFewestForHalves = 4;

using Numbers = std::set<Int>;

Numbers distinct(std::span<const Arrow> arrows, const std::function<Int(Int from, Int to)>& measure) {
  Numbers found;
  for (const auto& [from, to] : arrows) {
    found.insert(measure(from, to));
  }
  return found;
}

std::vector<std::string> each_of(const Numbers& numbers, const std::function<std::string(Int)>& formula) {
  std::vector<std::string> formulas(numbers.size());
  std::ranges::transform(numbers, formulas.begin(), formula);
  return formulas;
}

std::string plus(const std::string& t, Int offset) {
  return offset == 0 ? t : fmt::format("{} {} {}", t, offset < 0 ? '-' : '+', std::abs(offset));
}

/// The shorter way round, and forwards if they are equal.
Int around(Int offset, Int length) {
  const Int forwards = (offset % length + length) % length;
  return 2 * forwards > length ? forwards - length : forwards;
}

std::string has_remainder(const std::string& t, Int period, const Numbers& remainders) {
  if (remainders.size() > 1) {
    return fmt::format("{} mod {} is in {{{}}}", t, period, fmt::join(remainders, ", "));
  }
  const Int remainder = *remainders.begin();
  return period == 2 ? fmt::format("{} is {}", t, remainder == 0 ? "even" : "odd")
                     : fmt::format("{} mod {} = {}", t, period, remainder);
}

class Guesser {
 public:
  Guesser(std::span<const Arrow> arrows, Int tasks, const std::string& t) : arrows_(arrows), tasks_(tasks), t_(t) {}

  std::vector<Guess> guess() && {
    // Two tasks that swap are likelier a pair than a part of a ring.
    if (arrows_.size() == 2 && arrows_[0] == Arrow(arrows_[1].second, arrows_[1].first) && tasks_ > 2) {
      pairs();
    }
    // Among fewer tasks, a neighbour is half of the way round by chance.
    if (tasks_ >= kFewestForHalves) {
      halves();
    }
    rings(true);
    add("Mirror", {"num_tasks - 1 - " + t_});
    pairs();
    halves();
    stars();
    trees();
    meshes();
    if (distinct(arrows_, std::bit_xor()).size() > 1) {
      add("Hypercube", {fmt::format("{{{} xor 2**axis for each axis in {{0, ..., bits(num_tasks)}}}}", t_)});
    }
    periods();
    rings(false);
    guesses_.push_back({.name = "All to all"});
    return std::move(guesses_);
  }

 private:
  void add(std::string name, std::vector<std::string> peers) {
    guesses_.push_back({std::move(name), std::move(peers)});
  }

  /// Those that name one neighbour, or the same one on both sides, and then the others.
  void rings(bool are_plain) {
    const auto fits = [&](const Numbers& offsets) {
      const bool is_plain = offsets.size() == 1 || (offsets.size() == 2 && *offsets.begin() == -*offsets.rbegin());
      return offsets.size() <= kMostPeers && is_plain == are_plain;
    };
    const Numbers turns = distinct(arrows_, [&](Int from, Int to) { return around(to - from, tasks_); });
    const Numbers offsets = distinct(arrows_, [](Int from, Int to) { return to - from; });
    if (fits(turns) && !turns.contains(0)) {
      add(turns.size() == 1 ? "Ring" : "Ring with several neighbours",
          each_of(turns, [&](Int turn) { return fmt::format("({}) mod num_tasks", plus(t_, turn)); }));
    }
    if (fits(offsets)) {
      add(offsets.size() == 1 ? "Shift" : "Line with several neighbours",
          each_of(offsets, [&](Int offset) { return plus(t_, offset); }));
    }
  }

  void halves() {
    guesses_.push_back({.name = "Lower half to upper half",
                        .peers = {t_ + " + num_tasks/2"},
                        .condition = t_ + " < num_tasks/2",
                        .is_asynchronous = false});
    add("Across the ring", {fmt::format("({} + num_tasks/2) mod num_tasks", t_)});
  }

  void pairs() {
    if (const Int mask = arrows_[0].first ^ arrows_[0].second; mask != 0) {
      add("Pairs", {fmt::format("{} xor {}", t_, mask)});
    }
  }

  void stars() {
    const auto [from, to] = arrows_.front();
    const std::string hub = to == tasks_ - 1 && to > 1 ? "num_tasks - 1" : std::to_string(to);
    guesses_.push_back({.name = "One to all", .only_sender = from, .is_asynchronous = false});
    guesses_.push_back(
        {.name = "All to one", .peers = {hub}, .condition = t_ + " <> " + hub, .is_asynchronous = false});
  }

  /// A task receives before it sends, so with blocking messages the data flows through the tree.
  void trees() {
    const auto add_tree = [&](std::string name, std::vector<std::string> peers) {
      guesses_.push_back({.name = std::move(name), .peers = std::move(peers), .is_asynchronous = false});
    };
    const auto [from, to] = arrows_.back();
    const auto [parent, child] = std::minmax(from, to);
    Int fan_out = 2;
    while (fan_out < kWidestTree && std::ranges::any_of(
                                        arrows_,
                                        [&](const Arrow& arrow) {
                                          return (std::max(arrow.first, arrow.second) - 1) / fan_out !=
                                                 std::min(arrow.first, arrow.second);
                                        })) {
      ++fan_out;
    }
    const std::string name = fan_out == 2 ? "binary tree" : fmt::format("tree of fan-out {}", fan_out);
    if (from == child && parent != child) {
      add_tree("Up a " + name,
               {fan_out == 2 ? fmt::format("tree_parent({})", t_) : fmt::format("tree_parent({}, {})", t_, fan_out)});
      add_tree("Up a binomial tree", {fmt::format("knomial_parent({})", t_)});
      return;
    }
    add_tree("Down a " + name,
             fan_out == 2 ? each_of({0, 1}, [&](Int i) { return fmt::format("tree_child({}, {})", t_, i); })
                          : std::vector{fmt::format("{{tree_child({}, child, {}) for each child in {{0, ..., {}}}}}",
                                                    t_, fan_out, fan_out - 1)});
    add_tree("Down a binomial tree",
             {fmt::format("{{knomial_child({}, child) for each child in {{0, ..., bits(num_tasks)}}}}", t_)});
  }

  /// The steps (dx, dy) that the arrows take on a grid of that width; none if one does not go to a neighbour.
  [[nodiscard]] std::set<Arrow> steps_on(Int width, bool wraps) const {
    const Int height = (tasks_ + width - 1) / width;
    std::set<Arrow> steps;
    for (const auto& [from, to] : arrows_) {
      const Int dx = to % width - from % width;
      const Int dy = to / width - from / width;
      const Arrow step = wraps ? Arrow(around(dx, width), around(dy, height)) : Arrow(dx, dy);
      if (std::abs(step.first) + std::abs(step.second) != 1) {
        return {};
      }
      steps.insert(step);
    }
    return steps;
  }

  void meshes() {
    std::vector<Int> widths(static_cast<std::size_t>(std::max<Int>(tasks_ - 2, 0)));
    std::iota(widths.begin(), widths.end(), 2);
    std::ranges::stable_sort(
        widths, {}, [&](Int width) { return std::pair(tasks_ % width != 0, std::abs(width * width - tasks_)); });
    for (const bool wraps : {false, true}) {
      const auto width = std::ranges::find_if(widths, [&](Int each) { return !steps_on(each, wraps).empty(); });
      if (width == widths.end()) {
        continue;
      }
      const auto add_mesh = [&](const std::set<Arrow>& steps) {
        std::vector<std::string> peers;
        peers.reserve(steps.size());
        for (const auto& [dx, dy] : steps) {
          peers.push_back(fmt::format("mesh_neighbor(({0}{1}, ((num_tasks + {2})/{0}){1}), {3}, ({4}, {5}))", *width,
                                      wraps ? "*" : "", *width - 1, t_, dx, dy));
        }
        add(fmt::format("{} {} wide{}", wraps ? "Torus" : "Mesh", *width,
                        steps.size() == 4 ? ", all four neighbours" : ""),
            std::move(peers));
      };
      const std::set<Arrow> steps = steps_on(*width, wraps);
      add_mesh(steps);
      if (steps.size() > 1) {
        add_mesh({{-1, 0}, {0, -1}, {0, 1}, {1, 0}});
      }
    }
  }

  /// As far apart as the senders are, or else as wide as the drawing.
  void periods() {
    Int spacing = 0;
    Int low = tasks_;
    Int high = 0;
    for (const auto& [from, to] : arrows_) {
      spacing = std::gcd(spacing, from - arrows_.front().first);
      low = std::min({low, from, to});
      high = std::max({high, from, to});
    }
    const bool is_one_offset = distinct(arrows_, [](Int from, Int to) { return to - from; }).size() == 1;
    const Int period = is_one_offset && spacing > 1 ? spacing : high - low + 1;
    if (period > 1 && period < tasks_) {
      guesses_.push_back(periodic_guess_for(arrows_, period, t_));
    }
  }

  std::span<const Arrow> arrows_;
  Int tasks_;
  const std::string& t_;
  std::vector<Guess> guesses_;
};

}  // namespace

std::vector<Guess> guesses_for(std::span<const Arrow> arrows, Int tasks, const std::string& t) {
  return Guesser(arrows, tasks, t).guess();
}

Guess periodic_guess_for(std::span<const Arrow> arrows, Int period, const std::string& t) {
  const Numbers senders = distinct(arrows, [&](Int from, Int /*to*/) { return from % period; });
  const Numbers receivers = distinct(arrows, [&](Int /*from*/, Int to) { return to % period; });
  std::map<Int, Numbers> senders_by_offset;
  std::set<Arrow> within_period;
  for (const auto& [from, to] : arrows) {
    senders_by_offset[to - from].insert(from % period);
    within_period.emplace(from % period, to - from);
  }
  Guess guess{.name = period == 1 ? "Every task" : fmt::format("Every {} tasks", period),
              .condition = std::ssize(senders) == period ? "" : has_remainder(t, period, senders),
              .is_asynchronous = std::ranges::any_of(senders, [&](Int each) { return receivers.contains(each); })};
  if (within_period.size() == senders.size()) {
    std::string& choice = guess.peers.emplace_back();
    for (const auto& [offset, remainders] : senders_by_offset) {
      const bool is_last = offset == senders_by_offset.rbegin()->first;
      choice +=
          plus(t, offset) + (is_last ? "" : fmt::format(" if {} otherwise ", has_remainder(t, period, remainders)));
    }
    return guess;
  }
  for (const auto& [offset, remainders] : senders_by_offset) {
    guess.peers.push_back(remainders == senders ? plus(t, offset)
                                                : fmt::format("{} if {} otherwise -1", plus(t, offset),
                                                              has_remainder(t, period, remainders)));
  }
  return guess;
}

}  // namespace parlance::sketch
