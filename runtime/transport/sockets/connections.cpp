#include "runtime/transport/sockets/connections.h"

#include <algorithm>

#include "runtime/transport/sockets/channels/sequences.h"
#include "runtime/values/packing.h"

namespace parlance::transport::sockets {
namespace {

class Connector {
 public:
  Connector(Control& control, const Settings& settings, const Placement& placement, const Agenda& agenda)
      : control_(control),
        settings_(settings),
        placement_(placement),
        rank_(static_cast<std::int32_t>(*settings.rank)),
        agenda_(agenda),
        peers_(agenda.peers) {
    peers_.erase(rank_);
  }

  std::optional<Connections> connect() {
    for (const auto& letter : write_to_peers([](std::int32_t) { return ""; })) {
      peers_.insert(letter.first);
    }
    Address own;
    if (!control_.works_everywhere([&] {
          choose_family();
          reserve();
          own = open_door();
        })) {
      return std::nullopt;
    }
    sequences_ = digest_sequences(settings_.always_has_headers ? nullptr : agenda_.plan, agenda_.needs, peers_);
    const auto cards = write_to_peers([&](std::int32_t peer) {
      return values::pack(control_.host(), own.host, own.port, sequences_[peer].sent, sequences_[peer].received);
    });
    if (!control_.works_everywhere([&] { call_lower_peers(cards); })) {
      return std::nullopt;
    }
    for (auto& [peer, socket] : control_.stop_answering()) {
      connections_.by_peer[peer].socket = std::move(socket);
    }
    return std::move(connections_);
  }

 private:
  template <typename Compose>
  std::map<std::int32_t, std::string> write_to_peers(Compose compose) {
    std::map<std::int32_t, std::string> letters;
    std::ranges::for_each(peers_, [&](std::int32_t peer) { letters[peer] = compose(peer); });
    return control_.deliver(letters);
  }

  [[nodiscard]] const std::string& place_of(std::int32_t task) const {
    return placement_.places[static_cast<std::size_t>(task)];
  }

  void choose_family() {
    const bool is_one_host = std::ranges::count(placement_.places, place_of(0)) == settings_.tasks;
    if (settings_.family == Family::kUnix && !is_one_host) {
      refuse_several_hosts(settings_);
    }
    connections_.family = settings_.family != Family::kAutomatic ? settings_.family
                          : is_one_host                          ? Family::kUnix
                                                                 : Family::kTcp;
  }

  void reserve() const {
    control_.drop_strangers();
    const auto elsewhere = std::ranges::count_if(peers_, [&](auto peer) { return place_of(peer) != place_of(rank_); });
    reserve_descriptors(static_cast<Int>(peers_.size()) + elsewhere,
                        "task " + std::to_string(rank_) + ", with " + std::to_string(peers_.size()) + " peers,");
  }

  /// Returns where the higher peers are to call. An empty host is the coordinator's, as each caller knows it.
  Address open_door() {
    if (peers_.upper_bound(rank_) == peers_.end()) {
      return {};
    }
    Address door{"", settings_.coordinator->port};
    if (rank_ != 0 || settings_.coordinator->is_unix() != (connections_.family == Family::kUnix)) {
      const bool is_beside_coordinator = place_of(rank_) == place_of(0);
      const Address wanted{is_beside_coordinator ? settings_.coordinator->host : control_.local_host(),
                           settings_.first_port == 0 ? 0 : settings_.first_port + rank_};
      Listener listener =
          listen_at(connections_.family == Family::kUnix ? fresh_unix_address() : wanted, connections_.family);
      door = {is_beside_coordinator && !listener.address.is_unix() ? "" : listener.address.host, listener.address.port};
      control_.answer(std::move(listener));
    }
    if (settings_.own_address && connections_.family != Family::kUnix) {
      door = {settings_.own_address->host, settings_.own_address->port != 0 ? settings_.own_address->port : door.port};
    }
    return door;
  }

  void call_lower_peers(const std::map<std::int32_t, std::string>& cards) {
    std::set<std::string> watched{place_of(rank_)};
    for (const auto& [peer, card] : cards) {
      values::Unpacker fields(card);
      control_.name_host_of(peer, fields.text());
      Address door{fields.text(), fields.number()};
      connections_.by_peer[peer].is_bare = sequences_[peer].mirror({fields.number(), fields.number()});
      if (peer > rank_) {
        continue;
      }
      door.host = door.host.empty() ? settings_.coordinator->host : door.host;
      connections_.by_peer[peer].socket = dial(door, {Purpose::kData, rank_, peer}, settings_, Callee::kListening);
      // The kernel sends no keep-alive probes on a connection that has data under way.
      if (watched.insert(place_of(peer)).second) {
        control_.watch(dial(door, {Purpose::kWatch, rank_, peer}, settings_, Callee::kListening), peer);
      }
    }
  }

  Control& control_;
  const Settings& settings_;
  const Placement& placement_;
  std::int32_t rank_;
  const Agenda& agenda_;
  std::set<std::int32_t> peers_;
  std::map<std::int32_t, Sequences> sequences_;
  Connections connections_;
};

}  // namespace

std::optional<Connections> connect_peers(Control& control, const Settings& settings, const Placement& placement,
                                         const Agenda& agenda) {
  return Connector(control, settings, placement, agenda).connect();
}

}  // namespace parlance::transport::sockets
