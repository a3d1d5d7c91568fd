#include "backends/network/topology/boxes.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace parlance::network {
namespace {

using collectives::Layout;
using collectives::Member;
using collectives::Side;

/// One digit of a processor's number, and the values of it that the box has.
struct Extent {
  Int radix = 1;
  Int first = 0;
  Int length = 1;
};

/// A box is made of runs of consecutive numbers, which span its lowest partial extent and all below that.
bool holds(std::span<const Extent> box, plan::TaskSet::Interval interval) {
  Int rest = interval.begin;
  Int run = 1;
  Int place_in_run = 0;
  bool is_in_run = true;
  for (const Extent& extent : box) {
    const Int offset = rest % extent.radix - extent.first;
    rest /= extent.radix;
    if (offset < 0 || offset >= extent.length) {
      return false;
    }
    if (is_in_run) {
      place_in_run += offset * run;
      run *= extent.length;
      is_in_run = extent.length == extent.radix;
    }
  }
  return place_in_run + (interval.end - interval.begin) <= run;
}

/// The lengths of the box: within a node, and then along each of `radices`.
std::optional<std::vector<Member>> box_of(const plan::TaskSet& processors, Int tasks_per_node,
                                          std::span<const Member> radices) {
  std::vector<Extent> box{{.radix = tasks_per_node}};
  for (const Member radix : radices) {
    box.push_back({.radix = radix});
  }
  // The lowest and the highest member must be opposite corners.
  Int lowest = processors.lowest();
  Int highest = processors.intervals().back().end - 1;
  Int volume = 1;
  std::vector<Member> lengths;
  for (Extent& extent : box) {
    extent.first = lowest % extent.radix;
    extent.length = highest % extent.radix - extent.first + 1;
    if (extent.length < 1) {
      return std::nullopt;
    }
    lowest /= extent.radix;
    highest /= extent.radix;
    volume *= extent.length;
    lengths.push_back(static_cast<Member>(extent.length));
  }
  const auto is_inside = [&](plan::TaskSet::Interval interval) { return holds(box, interval); };
  if (volume != processors.size() || !std::ranges::all_of(processors.intervals(), is_inside)) {
    return std::nullopt;
  }
  return lengths;
}

Layout line_of_nodes(const plan::TaskSet& processors, Int tasks_per_node) {
  const auto has_whole_nodes = [&](plan::TaskSet::Interval interval) {
    return interval.begin % tasks_per_node == 0 && interval.end % tasks_per_node == 0;
  };
  if (std::ranges::all_of(processors.intervals(), has_whole_nodes)) {
    return Layout::switched(std::array{static_cast<Member>(processors.size() / tasks_per_node)},
                            static_cast<Member>(tasks_per_node));
  }
  std::vector<std::int32_t> hosts;
  hosts.reserve(static_cast<std::size_t>(processors.size()));
  for (const Int processor : processors) {
    hosts.push_back(static_cast<std::int32_t>(processor / tasks_per_node));
  }
  return Layout::of_hosts(hosts);
}

}  // namespace

Layout layout_on_grid(std::span<const Side> sides, const plan::TaskSet& processors, Int tasks_per_node) {
  std::vector<Member> radices(sides.size());
  std::ranges::transform(sides, radices.begin(), &Side::length);
  const auto lengths = box_of(processors, tasks_per_node, radices);
  if (!lengths) {
    return line_of_nodes(processors, tasks_per_node);
  }
  std::vector<Side> box;
  for (const Side& side : sides) {
    const Member length = (*lengths)[box.size() + 1];
    box.push_back({length, side.wraps && length == side.length});
  }
  return Layout::grid(box, lengths->front());
}

Layout layout_under_switches(std::span<const Member> fanouts, const plan::TaskSet& processors, Int tasks_per_node) {
  const auto lengths = box_of(processors, tasks_per_node, fanouts);
  return lengths ? Layout::switched(std::span(*lengths).subspan(1), lengths->front())
                 : line_of_nodes(processors, tasks_per_node);
}

}  // namespace parlance::network
