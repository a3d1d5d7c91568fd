#include "runtime/execute/payload.h"

#include <gtest/gtest.h>

#include <vector>

namespace parlance::execute {
namespace {

class Payload : public testing::TestWithParam<Instructions> {};

TEST_P(Payload, EveryBitOfEverySizeIsCovered) {
  for (std::size_t size = 0; size <= 140; ++size) {
    // It starts off any boundary, between two bytes that must stay as they are.
    std::vector<std::byte> memory(size + 2, std::byte{0x11});
    const Bytes message = Bytes(memory).subspan(1, size);
    fill_payload(message, 0xC0FFEE, GetParam());
    ASSERT_EQ(count_bit_errors(message, GetParam()), 0) << size;
    ASSERT_TRUE(memory.front() == std::byte{0x11} && memory.back() == std::byte{0x11}) << size;
    for (std::size_t bit = 0; bit < 8 * size; ++bit) {
      message[bit / 8] ^= std::byte{1} << (bit % 8);
      ASSERT_EQ(count_bit_errors(message, GetParam()), 1) << size << " " << bit;
      message[bit / 8] ^= std::byte{1} << (bit % 8);
    }
  }
}

TEST_P(Payload, ManyFlipsInALongMessageAreCountedExactly) {
  std::vector<std::byte> message(100003);
  fill_payload(message, 7, GetParam());
  Int flips = 0;
  for (std::size_t at = 0; at < message.size(); at += 97, flips += 2) {
    message[at] ^= std::byte{0x81};
  }
  EXPECT_EQ(count_bit_errors(message, GetParam()), flips);
}

TEST_P(Payload, ASpoiledBufferFailsEvenIfItHeldAGoodMessage) {
  for (std::size_t size = 1; size <= 70; ++size) {
    std::vector<std::byte> message(size);
    fill_payload(message, 0x55555555, GetParam());
    spoil_payload(message);
    EXPECT_GT(count_bit_errors(message, GetParam()), 0) << size;
  }
}

INSTANTIATE_TEST_SUITE_P(Both, Payload, testing::Values(Instructions::kPortable, Instructions::kBestAvailable));

TEST(PayloadBuilds, AgreeSoThatDifferentProcessorsCanTalk) {
  std::vector<std::byte> portable(10001);
  std::vector<std::byte> best(portable.size());
  fill_payload(portable, 99, Instructions::kPortable);
  fill_payload(best, 99, Instructions::kBestAvailable);
  EXPECT_EQ(portable, best);
}

}  // namespace
}  // namespace parlance::execute
