#include <gtest/gtest.h>
#include <poll.h>

#include <random>
#include <thread>

#include "runtime/transport/sockets/shm/ring_link.h"
#include "runtime/transport/sockets/shm/segment.h"

namespace parlance::transport::sockets::shm {
namespace {

SharedRing smallest_ring() {
  constexpr std::size_t kBytes = Ring::bytes_for(Ring::kSmallestBulk);
  return {map_segment(make_segment(kBytes), 0, kBytes), Ring::kSmallestBulk};
}

/// Moves all of `bytes` in calls of random sizes. It sleeps without a limit, so a missed wake-up hangs.
void pump(RingLink link, const Sleeper& self, int direction, std::vector<std::uint8_t>& bytes) {
  std::mt19937 random(static_cast<unsigned>(direction));
  RingLink::Poller poller(1, self);
  for (Int done = 0; done < std::ssize(bytes);) {
    const auto longest = random() % 64 == 0 ? 40'000U : 100U;
    const Int count = std::min(static_cast<Int>(1 + random() % longest), std::ssize(bytes) - done);
    poller.ask(0, link, direction);
    poller.wait(1, -1, -1);
    done += direction == POLLOUT ? link.send(bytes.data() + done, count)
                                 : link.receive(bytes.data() + done, count, Reading::kWanted);
  }
}

TEST(RingLink, CarriesAStreamBetweenThreadsThatSleep) {
  std::vector<std::uint8_t> sent(8 << 20);
  std::ranges::generate(sent, std::mt19937(1));
  std::vector<std::uint8_t> received(sent.size());
  const std::array rings{smallest_ring(), smallest_ring()};
  const Sleeper writer{std::make_shared<Doorbell>()};
  const Sleeper reader{std::make_shared<Doorbell>()};
  std::thread writing([&] { pump({1, rings[0], rings[1], writer, reader}, writer, POLLOUT, sent); });
  pump({0, rings[1], rings[0], reader, writer}, reader, POLLIN, received);
  writing.join();
  EXPECT_TRUE(sent == received);
}

TEST(Ring, CopiesEachShortSizeExactly) {
  std::array<std::byte, kLineBytes> from{};
  std::ranges::generate(from, [next = 0]() mutable { return static_cast<std::byte>(++next); });
  for (std::size_t size = 1; size <= kShortBytes; ++size) {
    std::array<std::byte, kLineBytes> to{};
    std::array<std::byte, kLineBytes> expected{};
    copy_short(to.data() + 1, from.data(), size);
    std::copy_n(from.begin(), size, expected.begin() + 1);
    EXPECT_EQ(to, expected) << size;
  }
}

TEST(Ring, OutlastsItsCounters) {
  constexpr Int kBytes = 10'000;
  const SharedRing shared = smallest_ring();
  RingWriter writer({shared.memory.get(), shared.bulk_bytes});
  RingReader reader({shared.memory.get(), shared.bulk_bytes});
  std::vector<std::byte> sent(kBytes);
  std::vector<std::byte> received(kBytes);
  for (Int total = 0, piece = 0; total < (Int{1} << 32) + kBytes; ++piece) {
    sent[0] = static_cast<std::byte>(piece);
    ASSERT_TRUE(writer.has_room() && !reader.has_bytes());
    const Int size = writer.put(sent.data(), kBytes);
    ASSERT_TRUE(reader.has_bytes() && reader.take(received.data(), kBytes, [] {}) == size && received[0] == sent[0]);
    total += size;
  }
}

}  // namespace
}  // namespace parlance::transport::sockets::shm
