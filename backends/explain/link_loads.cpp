#include "backends/explain/link_loads.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "backends/network/models/fabric.h"

namespace parlance::explain {
namespace {

constexpr double kPicosecondsInSecond = 1e12;

bool is_busier(const LinkLoad& one, const LinkLoad& other) {
  return std::tie(one.load.busy, one.load.messages, other.link) >
         std::tie(other.load.busy, other.load.messages, one.link);
}

}  // namespace

LinkLoads::LinkLoads(network::Machine machine, Int tasks, const std::vector<Site>& sites)
    : machine_(std::move(machine)), sites_(sites), budget_(tasks), pages_(topology().link_ids() / kPageSize + 1) {}

void LinkLoads::on_message(const interpret::Passage& passage) {
  const auto from = static_cast<network::Node>(passage.sender / machine_.figures.tasks_per_node);
  const auto to = static_cast<network::Node>(passage.receiver / machine_.figures.tasks_per_node);
  if (from == to) {
    return;
  }
  route_.resize(static_cast<std::size_t>(topology().longest_route()));
  const auto length = static_cast<std::size_t>(topology().route(from, to, route_.data()));
  const Time holding = is_busy_by_bytes() ? 0 : network::holding_time_of(figures(), passage.size);
  for (const LinkId link : std::span(route_).first(length)) {
    const Index index = tally_of(link, sites_[passage.site].line);
    if (!is_busy_by_bytes()) {
      held_[index] += static_cast<double>(holding);
    }
    Tally& tally = tallies_[index];
    tally.bytes += static_cast<double>(passage.size);
    ++tally.messages;
  }
}

LinkLoads::Index LinkLoads::tally_of(LinkId link, std::uint32_t line) {
  std::unique_ptr<Page>& page = pages_[link / kPageSize];
  if (!page) {
    page = std::make_unique<Page>();
    bytes_taken_ += sizeof(Page);
  }
  Index& ring = (*page)[link % kPageSize];
  for (Index at = ring; at != kNone;) {
    const Tally& tally = tallies_[at];
    if (tally.line == line) {
      ring = at;
      return at;
    }
    at = tally.next != ring ? tally.next : kNone;
  }
  bytes_taken_ += sizeof(Tally);
  if (!is_busy_by_bytes()) {
    held_.push_back(0);
    bytes_taken_ += sizeof(double);
  }
  budget_.require(bytes_taken_, "the loads of the links");
  if (tallies_.size() == UINT32_MAX) {
    throw interpret::TooLarge("too many links carry messages from too many lines to tell their loads; use fewer tasks");
  }
  const auto added = static_cast<Index>(tallies_.size());
  const Index next = ring != kNone ? std::exchange(tallies_[ring].next, added) : added;
  ring = added;
  tallies_.push_back({.line = line, .next = next});
  return added;
}

Load LinkLoads::load_of(double bytes, Int messages, double held) const {
  const double carried = bytes + static_cast<double>(messages) * static_cast<double>(figures().header_bytes);
  return {bytes, messages, carried,
          is_busy_by_bytes() ? carried * (kPicosecondsInSecond / static_cast<double>(figures().bandwidth)) : held};
}

Load LinkLoads::total_of(Index ring) const {
  double bytes = tallies_[ring].bytes;
  Int messages = tallies_[ring].messages;
  double held = held_by(ring);
  for (Index at = tallies_[ring].next; at != ring; at = tallies_[at].next) {
    bytes += tallies_[at].bytes;
    messages += tallies_[at].messages;
    held += held_by(at);
  }
  return load_of(bytes, messages, held);
}

std::vector<LinkLoad> LinkLoads::busiest(std::size_t count) const {
  std::vector<LinkLoad> links;
  for_each([&](const LinkLoad& link) {
    if (links.size() < count || is_busier(link, links.back())) {
      links.insert(std::ranges::upper_bound(links, link, is_busier), link);
      links.resize(std::min(links.size(), count));
    }
  });
  return links;
}

std::vector<LineLoad> LinkLoads::lines_of(LinkId link) const {
  std::vector<LineLoad> lines;
  const Index ring = (*pages_[link / kPageSize])[link % kPageSize];
  for (Index at = ring; lines.empty() || at != ring; at = tallies_[at].next) {
    lines.push_back({tallies_[at].line, load_of(tallies_[at].bytes, tallies_[at].messages, held_by(at))});
  }
  std::ranges::sort(lines, [](const LineLoad& one, const LineLoad& other) {
    return std::tie(one.load.busy, one.load.messages, other.line) >
           std::tie(other.load.busy, other.load.messages, one.line);
  });
  return lines;
}

}  // namespace parlance::explain
