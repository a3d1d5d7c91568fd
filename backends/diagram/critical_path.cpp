#include "backends/diagram/critical_path.h"

#include <algorithm>
#include <set>

namespace parlance::diagram {
namespace {

/// A processor's own work, or else its asynchronous collectives of one statement, which go on beside that.
struct Strand {
  Int processor = 0;
  std::optional<SiteId> background;

  auto operator<=>(const Strand&) const = default;
};

/// Another strand lets this one go on.
struct Release {
  Time time;
  Strand by;
  Time left;    ///< the other strand
  Time caused;  ///< when that posted the operation
};

class Releases {
 public:
  Releases(const Recording& recording, const DiagramOptions& options) {
    std::map<Int, const Act*> last_to_join;
    for (const Act& act : recording.acts()) {
      if (act.kind == EventKind::kAwait) {
        awaits_[act.processor].emplace(act.done, act.posted);
      } else if (act.collective != interpret::kNoNumber && holds_up_others(act)) {
        const Act*& last = last_to_join[act.collective];
        last = last == nullptr || act.posted > last->posted ? &act : last;
      }
    }
    for (const Act& act : recording.acts()) {
      // In ticks a multicast's messages say it all.
      const bool is_aside = act.is_pending() && (act.is_expanded || act.kind != EventKind::kMulticast);
      const Strand own{act.processor};
      const Strand strand{act.processor, is_aside ? std::optional(act.site) : std::nullopt};
      if (is_aside) {
        background_.insert(act.site);
        releases_[strand].push_back({act.posted, own, act.posted, act.posted});
      }
      if (is_aside && act.finished > act.await.first) {
        releases_[own].push_back({act.end(), strand, act.end(), act.end()});
      }
      const auto last = last_to_join.find(act.collective);
      if (last != last_to_join.end() && act.end() > act.posted && last->second->posted > act.posted) {
        const Act& cause = *last->second;
        releases_[strand].push_back({act.end(), {cause.processor}, cause.posted, cause.posted});
      }
    }
    for (const Message& message : recording.messages()) {
      add(message, message.size > options.eager_limit && message.kind == Message::Kind::kPlain);
    }
    for (auto& [strand, releases] : releases_) {
      std::ranges::stable_sort(releases, {}, &Release::time);
    }
  }

  /// The latest that is not after that time. Each is given once, so a walk ends even if messages take no time.
  std::optional<Release> take_before(const Strand& strand, Time time) {
    std::vector<Release>& releases = releases_[strand];
    while (!releases.empty()) {
      const Release release = releases.back();
      releases.pop_back();
      if (release.time <= time) {
        return release;
      }
    }
    return std::nullopt;
  }

 private:
  /// Multicasts, and all collectives on a machine, act through their messages.
  static bool holds_up_others(const Act& act) {
    return !act.is_expanded &&
           (act.kind == EventKind::kSynchronize || (act.kind != EventKind::kMulticast && act.contributes));
  }

  /// When the call that completed an operation began.
  Time start_of_wait(Int processor, const Message::End& end) {
    const std::map<Time, Time>& awaits = awaits_[processor];
    const auto await = end.asynchronous ? awaits.find(*end.completed) : awaits.end();
    return await != awaits.end() ? await->second : end.posted;
  }

  void add(const Message& message, bool has_handshake) {
    if (!message.receive || !message.receive->completed || !message.send->completed) {
      return;
    }
    const Message::End& send = *message.send;
    const Message::End& receive = *message.receive;
    const std::optional<SiteId> background = background_.contains(send.site) ? std::optional(send.site) : std::nullopt;
    const Strand sender{message.sender, background};
    const Strand receiver{message.receiver, background};
    if (has_handshake && receive.posted > send.posted) {
      if (const Time end = std::min(*message.arrival, *send.completed); end > start_of_wait(message.sender, send)) {
        releases_[sender].push_back({*message.departure, receiver, receive.posted, receive.posted});
      }
    }
    if (message.kind == Message::Kind::kInCollective || *message.arrival > start_of_wait(message.receiver, receive)) {
      const bool was_held = has_handshake && receive.posted > send.posted;
      if (!was_held) {
        releases_[receiver].push_back({*message.arrival, sender, *message.departure, send.posted});
      } else {
        // The receiver held up its own message, so the path comes back to where it posted the receive.
        releases_[receiver].push_back({*message.arrival, sender, *message.departure, *message.departure});
        releases_[sender].push_back({*message.departure, receiver, receive.posted, receive.posted});
      }
    }
  }

  std::map<Int, std::map<Time, Time>> awaits_;  ///< by processor and end: the start
  std::set<SiteId> background_;
  std::map<Strand, std::vector<Release>> releases_;
};

}  // namespace

std::vector<Waypoint> critical_path(const Recording& recording, const DiagramOptions& options) {
  if (recording.acts().empty()) {
    return {};
  }
  const auto end_of = [&](const Act& act) { return act.done + (is_delay(act.kind) && !options.is_timed ? 1 : 0); };
  const Act& last = *std::ranges::max_element(recording.acts(), {}, end_of);
  Releases releases(recording, options);
  std::vector<Waypoint> path{{last.processor, end_of(last)}};
  Strand strand{last.processor};
  while (const std::optional<Release> release = releases.take_before(strand, path.back().time)) {
    strand = release->by;
    path.insert(path.end(), {{path.back().processor, release->time},
                             {strand.processor, release->left},
                             {strand.processor, release->caused}});
  }
  path.push_back({path.back().processor, 0});
  std::ranges::reverse(path);
  return path;
}

}  // namespace parlance::diagram
