#include "runtime/transport/sockets/channels/sequences.h"

#include <gtest/gtest.h>

namespace parlance::transport::sockets {
namespace {

using Kind = decltype(plan::Operation::kind);

plan::Transfer send(Int size, plan::TagCode tag = 0, bool asynchronous = false) {
  return {.sends = true, .asynchronous = asynchronous, .peer = 1, .tag = tag, .size = size};
}

plan::Transfer receive(Int size, plan::TagCode tag = 0) { return {.peer = 0, .tag = tag, .size = size}; }

Kind broadcast(Int size) {
  return std::make_shared<const plan::Collective>(plan::Collective{0, plan::Broadcast{.root = 0, .size = size}});
}

Sequences digest(const std::vector<Kind>& kinds, std::int32_t peer, const std::vector<std::string>& tags) {
  plan::Needs needs(2, 100, 0);
  needs.tags = tags;
  plan::Piece piece;
  for (const Kind& kind : kinds) {
    piece.operations.push_back({0, kind});
  }
  return digest_sequences(&piece, needs, {peer})[peer];
}

/// The two tasks have met their named tags in opposite orders.
bool are_bare(const std::vector<Kind>& first, const std::vector<Kind>& second) {
  const Sequences one = digest(first, 1, {"a", "b"});
  const Sequences other = digest(second, 0, {"b", "a"});
  EXPECT_EQ(one.mirror(other), other.mirror(one));
  return one.mirror(other);
}

TEST(Sequences, MustAgreeInOrderSizeTagAndCount) {
  EXPECT_TRUE(are_bare({send(1), send(2, 5)}, {receive(1), receive(2, 5)}));
  EXPECT_FALSE(are_bare({send(1), send(2)}, {receive(2), receive(1)}));
  EXPECT_FALSE(are_bare({send(1), send(1, 5)}, {receive(1, 5), receive(1)}));
  EXPECT_FALSE(are_bare({send(0), send(0)}, {receive(0)}));
  EXPECT_TRUE(are_bare({send(1, -1)}, {receive(1, -2)}));
  EXPECT_FALSE(are_bare({send(1, -1)}, {receive(1, -1)}));
}

TEST(Sequences, DoNotDependOnHowLoopsAreFolded) {
  const std::vector<Kind> nested{send(1), send(2), plan::Repeat{1, 2}, plan::Repeat{3, Int{1} << 40}};
  const auto rotated = [](Int count) -> std::vector<Kind> {
    return {receive(1), receive(2), receive(2), receive(1), plan::Repeat{3, count}, receive(2), receive(2)};
  };
  EXPECT_TRUE(are_bare(nested, rotated((Int{1} << 40) - 1)));
  EXPECT_FALSE(are_bare(nested, rotated(Int{1} << 40)));
}

TEST(Sequences, NoMessageMayCrossACollectiveOrATimedLoop) {
  EXPECT_TRUE(are_bare({send(1), broadcast(8)}, {receive(1), broadcast(8)}));
  EXPECT_FALSE(are_bare({send(1), broadcast(8)}, {broadcast(8), receive(1)}));
  EXPECT_FALSE(are_bare({broadcast(8)}, {broadcast(9)}));
  const plan::BeginTimedLoop begin;
  const plan::EndTimedLoop end;
  EXPECT_TRUE(are_bare({begin, send(1), end}, {begin, receive(1), end}));
  EXPECT_FALSE(are_bare({send(1), begin, end}, {begin, end, receive(1)}));
  EXPECT_FALSE(are_bare({begin, send(1), end}, {begin, end, receive(1)}));
}

TEST(Sequences, NothingThatBlocksMayFollowAPendingSend) {
  EXPECT_TRUE(are_bare({send(1, 0, true), send(1, 0, true)}, {receive(1), receive(1)}));
  EXPECT_FALSE(are_bare({send(1, 0, true), send(1)}, {receive(1), receive(1)}));
  EXPECT_TRUE(are_bare({send(1, 0, true), plan::Await{}, send(1)}, {receive(1), receive(1)}));
  EXPECT_FALSE(are_bare({send(1, 0, true), broadcast(8)}, {receive(1), broadcast(8)}));
  EXPECT_FALSE(
      are_bare({send(1), plan::Await{}, send(1, 0, true), plan::Repeat{3, 2}}, {receive(1), plan::Repeat{1, 4}}));
}

TEST(Sequences, ANamedAwaitFreesOnlyItsOwnSends) {
  const auto named = [](NameId name) {
    plan::Transfer transfer = send(1, 0, true);
    transfer.name = name;
    return transfer;
  };
  const std::vector<Kind> two{receive(1), receive(1)};
  EXPECT_TRUE(are_bare({named(1), plan::Await{1}, send(1)}, two));
  EXPECT_FALSE(are_bare({named(1), plan::Await{2}, send(1)}, two));
  EXPECT_TRUE(are_bare({named(1), named(2), plan::Await{1}, plan::Await{2}}, two));
  EXPECT_FALSE(are_bare({named(1), named(2), plan::Await{2}, plan::Await{1}}, two));
  EXPECT_TRUE(are_bare({named(1), named(2), plan::Await{}}, two));
}

TEST(Sequences, TheMembersOfAnAsynchronousCollectiveNeedHeaders) {
  const Kind posted = std::make_shared<const plan::Collective>(plan::Collective{0, plan::Barrier{}, true});
  EXPECT_FALSE(are_bare({posted, plan::Await{}}, {posted, plan::Await{}}));
}

TEST(Sequences, AGatherMustAgreeInEverySize) {
  const auto gather = [](Int own, std::vector<Int> sizes) -> Kind {
    return std::make_shared<const plan::Collective>(
        plan::Collective{0, plan::Blocks{.root = 0, .size = own, .sizes = std::move(sizes)}});
  };
  EXPECT_TRUE(are_bare({gather(1, {1, 2})}, {gather(2, {1, 2})}));
  EXPECT_FALSE(are_bare({gather(1, {1, 2})}, {gather(3, {1, 3})}));
  EXPECT_FALSE(are_bare({gather(1, {})}, {gather(2, {})}));
}

}  // namespace
}  // namespace parlance::transport::sockets
