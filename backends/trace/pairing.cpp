#include "backends/trace/pairing.h"

#include <utility>

namespace parlance::trace {
namespace {

/// The three sorts together take about as much memory as an exporter's one.
constexpr SortLimits kLimits{.records_in_run = 1 << 16, .runs_in_merge = 256, .bytes_for_merge = 4 << 20};

constexpr Int kTagOffset = Int{1} << 31;

SortKey key_of(const Pairing::Channel& channel, Int sequence) {
  return {(channel.tag + kTagOffset) << SortKey::kProcessorBits | channel.receiver, 0, channel.sender, sequence};
}

Pairing::Channel channel_of(const SortKey& key) {
  return {key.processor(), key.major() % (Int{1} << SortKey::kProcessorBits),
          (key.major() >> SortKey::kProcessorBits) - kTagOffset};
}

std::pair<Int, Int> without_sequence(const SortKey& key) { return {key.major(), key.processor()}; }

}  // namespace

Pairing::Pairing(const std::filesystem::path& folder)
    : halves_(folder, kLimits), sends_(folder, kLimits), receives_(folder, kLimits) {}

void Pairing::add_send(const Channel& channel, Int sequence, const Send& send) {
  sends_.add({key_of(channel, sequence), send});
}

void Pairing::add_receive(const Channel& channel, const Receive& receive) {
  receives_.add({key_of(channel, receive.sequence), receive});
}

void Pairing::add_dispatched_send(const Channel& channel, Int sequence, const Send& send, std::uint32_t dispatch) {
  halves_.add({{dispatch, 0, channel.sender, sequence + 1},
               send.posted,
               send.size,
               static_cast<std::int32_t>(channel.receiver),
               static_cast<std::int32_t>(channel.tag),
               send.site});
}

// Its key puts it just before its send.
void Pairing::add_passage(const interpret::Passage& passage) {
  halves_.add({.key = {passage.sequence, 0, passage.sender, 0},
               .posted_or_departure = passage.ready,
               .size_or_arrival = passage.arrival,
               .is_passage = true});
}

void Pairing::drain(const Visitor& visit) {
  Half previous;
  halves_.drain([&](const Half& half) {
    if (!half.is_passage) {
      Send send{.posted = half.posted_or_departure, .size = half.size_or_arrival, .site = half.site};
      if (previous.is_passage && without_sequence(previous.key) == without_sequence(half.key)) {
        send.departure = previous.posted_or_departure;
        send.arrival = previous.size_or_arrival;
      }
      add_send({half.key.processor(), half.receiver, half.tag}, half.key.sequence() - 1, send);
    }
    previous = half;
  });
  Keyed<Send> send;
  bool has_send = sends_.next(send);
  receives_.drain([&](const Keyed<Receive>& receive) {
    while (has_send && without_sequence(send.key) < without_sequence(receive.key)) {
      has_send = sends_.next(send);
    }
    const bool matches = has_send && without_sequence(send.key) == without_sequence(receive.key);
    visit(channel_of(receive.key), matches ? &send.end : nullptr, receive.end);
    has_send = matches ? sends_.next(send) : has_send;
  });
}

}  // namespace parlance::trace
