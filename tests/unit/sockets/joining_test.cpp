#include <gtest/gtest.h>

#include "runtime/transport/sockets/batch_system.h"
#include "runtime/transport/sockets/handshake.h"
#include "runtime/values/packing.h"

namespace parlance::transport::sockets {
namespace {

std::string hex(const std::string& bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return text;
}

// The expected digests are those of Python's hashlib and hmac.
TEST(Hmac, Sha256PadsEveryLength) {
  EXPECT_EQ(hex(sha256("")), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  EXPECT_EQ(hex(sha256(std::string(55, '\xe9'))), "4360c08f65b8587805be341bb5578175f084778be8516ca7d454bb777c392817");
  EXPECT_EQ(hex(sha256(std::string(56, '\xe9'))), "122c3722de62b26d87b9c9052858242407aa9bf046f765b4f068b91aac77810d");
  EXPECT_EQ(hex(sha256(std::string(64, '\xe9'))), "c474a957abb73dee49898fdd83f1c6bbee90ea6044f30087a106653afd613297");
  EXPECT_EQ(hex(sha256(std::string(1000, '\xe9'))), "806d004c8140cb97eaa531c35d41c7209641b75e93d04813e7d256c28ef946ca");
}

TEST(Hmac, TakesShortAndLongKeys) {
  EXPECT_EQ(hex(hmac_sha256(std::string(3, 'k'), "text")),
            "44d47adb6db1fb6abbac2c84021b73f480a8df5d37c3a9f7f9ea5b7a1dd144ba");
  EXPECT_EQ(hex(hmac_sha256(std::string(64, 'k'), "text")),
            "0414bb1d8c0c4556cdb2028727b16610ae377b1a194b6db1f853d4297f2329bc");
  EXPECT_EQ(hex(hmac_sha256(std::string(65, 'k'), "text")),
            "5b69580123e3d7e788b7e8352ac37a3247b911c5ec0837147b74109a6382d3f5");
}

TEST(Handshake, OnlyAnUnchangedGreetingForThisChallengeAndSecretPasses) {
  const std::string challenge(kChallengeBytes, 'c');
  const std::string greeting = make_greeting("secret", challenge, {Purpose::kData, 7, 3});
  const std::optional<Call> call = read_greeting("secret", challenge, greeting);
  ASSERT_TRUE(call);
  EXPECT_EQ(std::tuple(call->purpose, call->caller, call->callee), std::tuple(Purpose::kData, 7, 3));
  EXPECT_FALSE(read_greeting("secret2", challenge, greeting));
  EXPECT_FALSE(read_greeting("secret", std::string(kChallengeBytes, 'd'), greeting));
  for (std::size_t i = 0; i < greeting.size(); ++i) {
    std::string changed = greeting;
    changed[i] ^= 1;
    EXPECT_FALSE(read_greeting("secret", challenge, changed)) << i;
  }
}

TEST(Handshake, AWelcomeCannotBeReplayed) {
  const std::string challenge(kChallengeBytes, 'c');
  EXPECT_NE(make_welcome("secret", make_greeting("secret", challenge, {})),
            make_welcome("secret", make_greeting("secret", challenge, {})));
}

TEST(Packing, RefusesALengthPastTheEnd) {
  EXPECT_EQ(values::Unpacker(values::pack("abc")).text(), "abc");
  EXPECT_THROW(values::Unpacker(values::pack(Int{4}) + "abc").text(), Error);
  EXPECT_THROW(values::Unpacker(values::pack(Int{-1}) + "abc").text(), Error);
  EXPECT_THROW(values::Unpacker("abc").number(), Error);
}

TEST(Addresses, TakeEachForm) {
  const auto parts = [](const char* text) {
    const Address address = parse_address(text, "--coordinator");
    return address.host + " " + std::to_string(address.port);
  };
  EXPECT_EQ(parts("node-1.example"), "node-1.example 0");
  EXPECT_EQ(parts("10.0.0.1:65535"), "10.0.0.1 65535");
  EXPECT_EQ(parts("[::1]:80"), "::1 80");
  EXPECT_EQ(parts("[::1]"), "::1 0");
  EXPECT_EQ(parts("fd00::1:80"), "fd00::1:80 0");
  for (const char* bad :
       {"", ":80", "a:", "a:0", "a:65536", "a:8x", "a b", "-oX", "@a", "[::1", "a:99999999999999999999"}) {
    EXPECT_THROW(parts(bad), Error) << bad;
  }
}

TEST(Slurm, NodeListsGiveTheirFirstHost) {
  EXPECT_EQ(first_host_of("alone"), "alone");
  EXPECT_EQ(first_host_of("a-1,b"), "a-1");
  EXPECT_EQ(first_host_of("n[08-11,20],m1"), "n08");
  EXPECT_EQ(first_host_of("n[7,9]"), "n7");
  EXPECT_EQ(first_host_of("r[1-2]n[3]-ib,x"), "r1n3-ib");
}

}  // namespace
}  // namespace parlance::transport::sockets
