#include "runtime/transport/sockets/channels/sequences.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "runtime/transport/sockets/hmac.h"
#include "runtime/values/overloaded.h"
#include "runtime/values/packing.h"

namespace parlance::transport::sockets {
namespace {

/// A sequence of numbers as a polynomial modulo a prime, so that the digest of a loop follows from that of its body,
/// however each end's plan happens to fold it.
class Digest {
 public:
  Digest() = default;
  Digest(std::initializer_list<Int> numbers) {
    for (const Int number : numbers) {
      value_ = (times(value_, kPoint) + static_cast<std::uint64_t>(number) % kPrime + 1) % kPrime;
      power_ = times(power_, kPoint);
    }
  }

  void append(Digest other) {
    value_ = (times(value_, other.power_) + other.value_) % kPrime;
    power_ = times(power_, other.power_);
  }

  [[nodiscard]] Digest repeated(Int count) const {
    Digest result;
    for (Digest doubled = *this; count > 0; count /= 2, doubled.append(doubled)) {
      result.append(count % 2 == 1 ? doubled : Digest());
    }
    return result;
  }

  [[nodiscard]] Int value() const { return static_cast<Int>(value_); }

 private:
  static constexpr std::uint64_t kPrime = (std::uint64_t{1} << 61) - 1;
  static constexpr std::uint64_t kPoint = 0x1B87'3593'CC9E'2D51;

  static std::uint64_t times(std::uint64_t x, std::uint64_t y) {
    const __uint128_t product = __uint128_t{x} * y;
    return (static_cast<std::uint64_t>(product >> 61) + (static_cast<std::uint64_t>(product) & kPrime)) % kPrime;
  }

  std::uint64_t value_ = 0;
  std::uint64_t power_ = 1;
};

enum Mark : std::uint8_t { kMessage, kCollective, kAlignment };

/// By peer: what is received, then what is sent.
using Digests = std::unordered_map<std::int32_t, std::array<Digest, 2>>;

Int number_for(std::string_view text) { return values::Unpacker(sha256(text)).number(); }

/// What all members must agree on.
Digest digest_of(const plan::Collective& collective) {
  return std::visit(Overloaded{[](const plan::Barrier&) { return Digest(); },
                               [](const plan::Broadcast& broadcast) { return Digest{broadcast.root, broadcast.size}; },
                               [](const plan::Exchange& exchange) { return Digest{exchange.uniform ? 1 : 0}; },
                               [](const plan::Combine& combine) {
                                 return Digest{combine.root, combine.count, static_cast<Int>(combine.element),
                                               static_cast<Int>(combine.form)};
                               },
                               [](const plan::Distribute& handed) {
                                 return Digest{handed.root, handed.count, static_cast<Int>(handed.element)};
                               },
                               [](const plan::Blocks& blocks) {
                                 Digest digest{blocks.scatters ? 1 : 0, blocks.root,
                                               blocks.sizes.empty() ? blocks.size : 0};
                                 std::ranges::for_each(blocks.sizes, [&](Int size) { digest.append({size}); });
                                 return digest;
                               }},
                    collective.kind);
}

/// The asynchronous sends that are pending at some point of a plan.
class PendingSends {
 public:
  void post(const plan::Transfer& send, std::size_t at) {
    names_[send.peer].try_emplace(send.name, Stretch{at, at}).first->second.last = at;
  }

  [[nodiscard]] bool reach(std::int32_t peer) const { return names_.contains(peer); }

  void add_peers_to(std::set<std::int32_t>& peers) const {
    std::ranges::for_each(names_, [&](const auto& entry) { peers.insert(entry.first); });
  }

  /// Adds the peers to which an awaited send was posted after one that stays pending.
  void await(NameId name, std::set<std::int32_t>& overtaken) {
    for (auto entry = names_.begin(); entry != names_.end();) {
      auto& [peer, names] = *entry;
      if (const auto awaited = names.extract(name);
          awaited && name != kUnnamed &&
          std::ranges::any_of(names, [&](const auto& other) { return other.second.first < awaited.mapped().last; })) {
        overtaken.insert(peer);
      }
      entry = name == kUnnamed || names.empty() ? names_.erase(entry) : std::next(entry);
    }
  }

 private:
  struct Stretch {
    std::size_t first;
    std::size_t last;
  };

  std::map<std::int32_t, std::map<NameId, Stretch>> names_;  ///< by peer
};

class Digester {
 public:
  Digester(const plan::Piece& plan, const plan::Needs& needs, const std::set<std::int32_t>& peers)
      : plan_(plan), peers_(peers) {
    tags_.reserve(needs.tags.size());
    for (const std::string& tag : needs.tags) {
      tags_.push_back(number_for(tag));
    }
    for (const plan::TaskSet& members : needs.groups) {
      Group& group = groups_.emplace_back();
      std::size_t position = 0;
      for (const plan::TaskSet::Interval& interval : members.intervals()) {
        group.identity.append({interval.begin, interval.end});
        for (auto peer = peers.lower_bound(static_cast<std::int32_t>(interval.begin));
             peer != peers.end() && *peer < interval.end; ++peer) {
          group.peers.emplace_back(*peer, position + static_cast<std::size_t>(*peer - interval.begin));
        }
        position += static_cast<std::size_t>(interval.end - interval.begin);
      }
    }
  }

  /// From the last operation to the first, since a loop is known by its end.
  Digests digest(std::size_t begin, std::size_t end) {
    Digests digests;
    while (end > begin) {
      std::visit(
          Overloaded{[&](const plan::Transfer& transfer) { add(digests, transfer); },
                     [&](const std::shared_ptr<const plan::Collective>& collective) { add(digests, *collective); },
                     [&](const plan::BeginTimedLoop&) { add_alignment(digests); },
                     [&](const plan::EndTimedLoop&) { add_alignment(digests); },
                     [&](plan::Mark mark) { mark == plan::Mark::kEndSharedTable ? add_alignment(digests) : void(); },
                     [&](const plan::Repeat& loop) {
                       for (const auto& [peer, body] : digest(end - loop.length, end)) {
                         digests[peer][0].append(body[0].repeated(loop.count));
                         digests[peer][1].append(body[1].repeated(loop.count));
                       }
                       end -= loop.length;
                     },
                     [](const auto&) {}},
          plan_.operations[--end].kind);
    }
    return digests;
  }

  /// Those to which a blocking send or a collective may write while an asynchronous send is pending. A short message
  /// must not wait behind a long one whose receive is posted much later. Also the members of an asynchronous
  /// collective, whose steps come at no fixed place among the other messages.
  [[nodiscard]] std::set<std::int32_t> overtaken_peers() const {
    std::set<std::int32_t> overtaken;
    PendingSends pending;
    std::size_t after_await = 0;
    std::size_t timed_loop_start = 0;
    for (std::size_t at = 0; at < plan_.operations.size(); ++at) {
      // What is pending at the end of such a loop is so at its start too.
      const auto close_loop = [&](std::size_t start) {
        if (after_await > start) {
          pending.add_peers_to(overtaken);
        }
      };
      std::visit(Overloaded{[&](const plan::Transfer& transfer) {
                              if (transfer.sends && transfer.asynchronous) {
                                pending.post(transfer, at);
                              } else if (transfer.sends && pending.reach(transfer.peer)) {
                                overtaken.insert(transfer.peer);
                              }
                            },
                            [&](const std::shared_ptr<const plan::Collective>& collective) {
                              pending.add_peers_to(overtaken);
                              if (collective->asynchronous) {
                                std::ranges::for_each(groups_[collective->group].peers,
                                                      [&](const auto& member) { overtaken.insert(member.first); });
                              }
                            },
                            [&](const plan::Await& await) {
                              pending.await(await.name, overtaken);
                              after_await = at + 1;
                            },
                            [&](const plan::Repeat& loop) { close_loop(at - loop.length); },
                            [&](const plan::BeginTimedLoop&) { timed_loop_start = at; },
                            [&](const plan::EndTimedLoop&) { close_loop(timed_loop_start); }, [](const auto&) {}},
                 plan_.operations[at].kind);
    }
    return overtaken;
  }

 private:
  struct Group {
    Digest identity;
    std::vector<std::pair<std::int32_t, std::size_t>> peers;  ///< with their positions
  };

  void add(Digests& digests, const plan::Transfer& transfer) {
    const Int tag = transfer.tag >= 0 ? transfer.tag : tags_[static_cast<std::size_t>(-1 - transfer.tag)];
    digests[transfer.peer][transfer.sends ? 1 : 0].append({kMessage, tag, transfer.size});
  }

  void add(Digests& digests, const plan::Collective& collective) {
    const Group& group = groups_[collective.group];
    Digest common{kCollective, static_cast<Int>(collective.kind.index()), group.identity.value()};
    common.append(digest_of(collective));
    const auto* exchange = std::get_if<plan::Exchange>(&collective.kind);
    for (const auto& [peer, position] : group.peers) {
      auto& [received, sent] = digests[peer];
      received.append(common);
      sent.append(common);
      if (exchange != nullptr) {
        received.append({exchange->received[position].size});
        sent.append({exchange->sent[position].size});
      }
    }
  }

  // The runtime sends to every peer there.
  void add_alignment(Digests& digests) const {
    for (const std::int32_t peer : peers_) {
      std::ranges::for_each(digests[peer], [](Digest& direction) { direction.append({kAlignment}); });
    }
  }

  const plan::Piece& plan_;
  const std::set<std::int32_t>& peers_;
  std::vector<Int> tags_;
  std::vector<Group> groups_;
};

}  // namespace

std::map<std::int32_t, Sequences> digest_sequences(const plan::Piece* plan, const plan::Needs& needs,
                                                   const std::set<std::int32_t>& peers) {
  std::map<std::int32_t, Sequences> sequences;
  if (plan == nullptr) {
    return sequences;
  }
  Digester digester(*plan, needs, peers);
  Digests digests = digester.digest(0, plan->operations.size());
  const std::set<std::int32_t> overtaken = digester.overtaken_peers();
  for (const std::int32_t peer : peers) {
    if (!overtaken.contains(peer)) {
      sequences[peer] = {.sent = digests[peer][1].value(), .received = digests[peer][0].value()};
    }
  }
  return sequences;
}

}  // namespace parlance::transport::sockets
