#include <gtest/gtest.h>
#include <sys/socket.h>

#include <algorithm>
#include <deque>
#include <map>
#include <random>

#include "runtime/transport/sockets/channels/bare_channel.h"
#include "runtime/transport/sockets/channels/framed_channel.h"
#include "runtime/transport/sockets/shm/ring_link.h"
#include "runtime/transport/sockets/shm/segment.h"
#include "runtime/transport/sockets/socket_link.h"
#include "runtime/values/error.h"

namespace parlance::transport::sockets {
namespace {

struct Letter {
  std::int32_t tag;
  std::vector<std::byte> sent;
  std::vector<std::byte> received;
  Request send;
  Request receive;
};

/// One direction's messages, whose receives may be posted in another order than their sends.
class Direction {
 public:
  Direction(std::mt19937& random, Int& unfinished, bool shuffles) {
    constexpr std::array kSizeLimits{1U, 20U, 1100U, 5000U, 70'000U, 300'000U};
    std::map<std::int32_t, std::deque<Letter*>> by_tag;
    std::vector<std::int32_t> tags;
    const auto tag_count = 1 + random() % 4;
    for (int i = 0; i < 30; ++i) {
      const std::size_t size = random() % kSizeLimits[random() % kSizeLimits.size()];
      Letter& letter = letters_.emplace_back(Letter{static_cast<std::int32_t>(random() % tag_count) - 1});
      letter.sent.resize(size + 1);
      letter.received.resize(size + 1);
      for (std::size_t at = 0; at < size; at += 1 + at / 16) {
        letter.sent[at] = static_cast<std::byte>(random());
      }
      letter.send = {letter.sent.data(), static_cast<Int>(size), letter.tag, {}, &unfinished};
      letter.receive = {letter.received.data(), static_cast<Int>(size), letter.tag, {}, &unfinished};
      unfinished += 2;
      by_tag[letter.tag].push_back(&letter);
      tags.push_back(letter.tag);
    }
    std::shuffle(tags.begin(), shuffles ? tags.end() : tags.begin(), random);
    for (const std::int32_t tag : tags) {
      receiving_order_.push_back(by_tag[tag].front());
      by_tag[tag].pop_front();
    }
  }

  void post_send(auto& channel) { sends_ < letters_.size() ? channel.send(letters_[sends_++].send) : void(); }

  void post_receive(auto& channel) {
    receives_ < letters_.size() ? channel.receive(receiving_order_[receives_++]->receive) : void();
  }

  [[nodiscard]] bool all_arrived() const {
    return std::ranges::all_of(letters_, [](const Letter& letter) { return letter.sent == letter.received; });
  }

 private:
  std::deque<Letter> letters_;
  std::vector<Letter*> receiving_order_;
  std::size_t sends_ = 0;
  std::size_t receives_ = 0;
};

std::array<SocketLink, 2> on_sockets(std::mt19937& random) {
  auto [near, far] = socket_pair();
  const int buffer_bytes = 1 << (10 + random() % 9);
  ::setsockopt(near.get(), SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof(buffer_bytes));
  return {SocketLink(std::move(near), 1), SocketLink(std::move(far), 0)};
}

std::array<shm::RingLink, 2> on_rings(std::mt19937& random) {
  const auto make_ring = [&]() -> shm::SharedRing {
    const std::uint32_t bulk_bytes = shm::Ring::kSmallestBulk << random() % 8;
    const std::size_t bytes = shm::Ring::bytes_for(bulk_bytes);
    return {shm::map_segment(shm::make_segment(bytes), 0, bytes), bulk_bytes};
  };
  const std::array rings{make_ring(), make_ring()};
  const shm::Sleeper awake{std::make_shared<shm::Doorbell>()};
  return {shm::RingLink(1, rings[0], rings[1], awake, awake), shm::RingLink(0, rings[1], rings[0], awake, awake)};
}

template <template <typename> typename Kind, typename Link>
void exchange_at_random(std::array<Link, 2> (*connect)(std::mt19937&), bool shuffles, unsigned seeds) {
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    std::mt19937 random(seed);
    auto [near, far] = connect(random);
    const Int credit = kFirstCredit << random() % 5;
    std::array ends{Kind<Link>(std::move(near), credit), Kind<Link>(std::move(far), credit)};
    Int unfinished = 0;
    std::array directions{Direction(random, unfinished, shuffles), Direction(random, unfinished, shuffles)};
    const auto laziness = 1 + random() % 20;
    for (int turn = 0; unfinished > 0; ++turn) {
      ASSERT_LT(turn, 1'000'000) << "stuck with seed " << seed;
      const std::size_t end = random() % 2;
      switch (random() % 5) {
        case 0: directions[end].post_send(ends[end]); break;
        case 1: random() % laziness == 0 ? directions[1 - end].post_receive(ends[end]) : void(); break;
        case 2: ends[end].write(); break;
        default: ends[end].read(seed % 2 == 0 && random() % 4 == 0 ? Reading::kEverything : Reading::kWanted);
      }
    }
    EXPECT_EQ(unfinished, 0);
    EXPECT_TRUE(directions[0].all_arrived() && directions[1].all_arrived()) << "seed " << seed;
  }
}

TEST(FramedChannel, DeliversWhateverTheOrderOfPostingReadingAndWriting) {
  exchange_at_random<FramedChannel>(on_sockets, true, 150);
  exchange_at_random<FramedChannel>(on_rings, true, 50);
}

TEST(BareChannel, DeliversWhateverTheOrderOfReadingAndWriting) {
  exchange_at_random<BareChannel>(on_sockets, false, 150);
  exchange_at_random<BareChannel>(on_rings, false, 50);
}

void feed(const std::vector<Header>& headers) {
  auto [near, far] = socket_pair();
  FramedChannel channel(SocketLink(std::move(near), 1), kFirstCredit);
  ASSERT_GT(::send(far.get(), headers.data(), headers.size() * sizeof(Header), 0), 0);
  while (channel.read(Reading::kEverything)) {
  }
}

TEST(FramedChannel, RefusesWhatNoHonestPeerSends) {
  const Header empty(FrameKind::kMessage, 0, 0, 0);
  const auto covered = static_cast<std::size_t>(kFirstCredit / credit_for(0));
  EXPECT_NO_THROW(feed(std::vector(covered, empty)));
  EXPECT_THROW(feed(std::vector(covered + 1, empty)), Error);
  EXPECT_THROW(feed({{FrameKind::kMessage, Int{1} << 44, 0, 0}}), Error);
  EXPECT_THROW(feed({{FrameKind::kAccept, 1, 0, 0}}), Error);
  EXPECT_THROW(feed({{FrameKind::kBody, 1, 0, 0}}), Error);
  EXPECT_THROW(feed({{FrameKind::kCredit, 0, 0, kLargestCredit}}), Error);
}

TEST(Header, NoticesEachFlippedBit) {
  const Header header(FrameKind::kOffer, (Int{1} << 45) - 2, -2, kLargestCredit);
  EXPECT_TRUE(header.is_intact());
  EXPECT_EQ(std::tuple(header.kind(), header.size(), header.tag(), header.credit()),
            std::tuple(FrameKind::kOffer, (Int{1} << 45) - 2, -2, kLargestCredit));
  for (std::size_t bit = 0; bit < 8 * sizeof(Header); ++bit) {
    auto bytes = std::bit_cast<std::array<std::byte, sizeof(Header)>>(header);
    bytes[bit / 8] ^= std::byte{1} << bit % 8;
    EXPECT_FALSE(std::bit_cast<Header>(bytes).is_intact()) << bit;
  }
}

}  // namespace
}  // namespace parlance::transport::sockets
