#include <gtest/gtest.h>

#include <random>

#include "backends/interpret/evaluate/plan_writer.h"
#include "tests/unit/interpret/support.h"

namespace parlance::interpret {
namespace {

/// Each processor sends to its peers in turn.
Piece piece_of(const std::vector<std::vector<Int>>& peers) {
  const Budget budget(std::ssize(peers));
  PlanWriter writer(std::ssize(peers), budget, [](const Piece&) {});
  const std::uint32_t send = writer.share({.verb = Verb::kSend});
  for (std::size_t processor = 0; processor < peers.size(); ++processor) {
    for (const Int peer : peers[processor]) {
      writer.add(static_cast<Int>(processor), send, peer);
    }
  }
  return writer.finish().value_or(Piece());
}

TEST(Plans, ARingIsStoredOnceAndOnceMoreForEachEnd) {
  constexpr Int kLength = 5000;
  std::vector<std::vector<Int>> peers(kLength);
  for (Int task = 0; task < kLength; ++task) {
    peers[static_cast<std::size_t>(task)] = {(task + 1) % kLength, (task + kLength - 1) % kLength};
  }
  EXPECT_EQ(piece_of(peers).entries.size(), 3 * 2);
}

TEST(Plans, EachProcessorFindsItsOwnPeersAmongAlikeAndUnlikePlans) {
  std::mt19937 random(3);
  std::vector<std::vector<Int>> peers(20'000);
  for (std::size_t task = 0; task < peers.size(); ++task) {
    for (auto count = random() % 4; count > 0; --count) {
      peers[task].push_back(static_cast<Int>((task + random() % (task % 3 == 0 ? 5000 : 2)) % peers.size()));
    }
  }
  const Piece piece = piece_of(peers);
  for (std::size_t task = 0; task < peers.size(); ++task) {
    std::vector<Int> found;
    for (std::uint32_t at = piece.stretches[task].begin; at < piece.stretches[task].end; ++at) {
      found.push_back(piece.operations[0].peer_in(piece.entries[at], static_cast<std::int32_t>(task)));
    }
    ASSERT_EQ(found, peers[task]) << task;
  }
}

constexpr Int kTasks = 6;

/// Adds to `sent` what each task sends when the statement is done so many times.
std::string random_nest(std::mt19937& random, int depth, Int times, std::vector<Int>& sent) {
  const auto count = static_cast<Int>(1 + random() % 3);
  if (depth == 0 || random() % 4 == 0) {
    const auto senders = static_cast<Int>(1 + random() % kTasks);
    for (Int task = 0; task < senders; ++task) {
      sent[static_cast<std::size_t>(task)] += times * count;
    }
    return fmt::format(
        "{{tasks t such that t < {} asynchronously send {} 1 byte messages to task (t+1) mod num_tasks then "
        "all tasks await completion}}",
        senders, count);
  }
  std::string body = random_nest(random, depth - 1, times * count, sent);
  while (random() % 2 == 0) {
    body += " then " + random_nest(random, depth - 1, times * count, sent);
  }
  return fmt::format("{{for {} repetitions {{{}}}}}", count, body);
}

TEST(Plans, NestedLoopsKeepTheirCountsApart) {
  std::mt19937 random(4);
  for (int round = 0; round < 60; ++round) {
    std::vector<Int> sent(kTasks);
    const std::string source = random_nest(random, 4, 1, sent) + " then all tasks t output t and \":\" and msgs_sent";
    Minutes minutes;
    ASSERT_EQ(faults_of(run_in_ticks(source, {.tasks = kTasks, .scribe = &minutes})), "") << source;
    std::ranges::sort(minutes.lines);
    for (std::size_t task = 0; task < sent.size(); ++task) {
      ASSERT_EQ(minutes.lines.at(task), fmt::format("{}:{}", task, sent[task])) << source;
    }
  }
}

}  // namespace
}  // namespace parlance::interpret
