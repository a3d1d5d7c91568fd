#include "backends/interpret/timed/path_tracker.h"

#include <algorithm>

namespace parlance::interpret {

void PathTracker::Path::add(SiteId site, Time PathShare::* activity, Time span) {
  if (span == 0) {
    return;
  }
  auto share = std::ranges::lower_bound(shares, site, {}, &PathShare::site);
  if (share == shares.end() || share->site != site) {
    share = shares.insert(share, {.site = site});
  }
  (*share).*activity += span;
  total += span;
}

void PathTracker::Path::take_if_later(const Path& other) {
  if (other.total > total) {
    *this = other;
  }
}

void PathTracker::branch(std::int32_t processor, Clock clock) {
  branches_.resize(std::max(branches_.size(), static_cast<std::size_t>(clock) - processors_.size() + 1));
  of(clock) = {.clock = of(processor).clock};
}

void PathTracker::on_send(FlightId id, Clock clock) {
  flights_.resize(std::max<std::size_t>(flights_.size(), id + std::size_t{1}));
  flights_[id] = of(clock).clock;
}

void PathTracker::on_awaited_receive(std::int32_t receiver, std::int32_t sender, std::int32_t tag, Clock clock) {
  receives_.emplace(std::tuple(receiver, sender, tag), of(clock).clock);
}

void PathTracker::on_rendezvous(FlightId id, const Flight& flight, SiteId site, std::int32_t tag,
                                Time request_arrival) {
  Path& path = flights_[id];
  path.add(site, &PathShare::travelling, request_arrival - path.total);
  // It is missing if the two sizes differ, which is a fault.
  const std::tuple<std::int32_t, std::int32_t, std::int32_t> channel(flight.receiver, flight.sender, tag);
  if (const auto receive = receives_.lower_bound(channel); receive != receives_.end() && receive->first == channel) {
    path.take_if_later(receive->second);
    receives_.erase(receive);
  }
  path.add(site, &PathShare::travelling, flight.time - path.total);
}

void PathTracker::on_delivery(const Flight& flight, SiteId site, const Delivery& delivery, Time quiet_time,
                              const Ends& ends) {
  const Time queueing = std::max<Time>(0, delivery.arrival - flight.time - quiet_time);
  const auto extend = [&](Path& path, Time until) {
    path.add(site, &PathShare::queueing, std::min(queueing, until - path.total));
    path.add(site, &PathShare::travelling, until - path.total);
  };
  Path& end = last_of(ends);
  if (delivery.end > end.total) {
    extend(end = flights_[delivery.flight], delivery.end);
  }
  extend(flights_[delivery.flight], delivery.arrival);
}

PathTracker::Path& PathTracker::last_of(const Ends& ends) {
  return ends.waiter == Flight::Waiter::kName    ? last_named_ends_[{ends.clock, ends.name}]
         : ends.waiter == Flight::Waiter::kAwait ? of(ends.clock).last_awaited_end
                                                 : of(ends.clock).end_of_call;
}

const PathTracker::Path& PathTracker::latest() const {
  return std::ranges::max_element(processors_, {}, [](const Processor& each) { return each.clock.total; })->clock;
}

void PathTracker::wait_for_all() {
  const Path& last = latest();
  std::ranges::for_each(processors_, [&](Processor& each) { each.clock.take_if_later(last); });
}

std::vector<PathShare> PathTracker::longest() const { return latest().shares; }

}  // namespace parlance::interpret
