#include "runtime/execute/known_values.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "runtime/collectives/combine.h"
#include "runtime/plan/requests.h"
#include "runtime/values/mpi_operators.h"

namespace parlance::execute {
namespace {

constexpr Int kCount = 300;
constexpr Int kPhase = 200;

std::vector<std::byte> vector_of(Element element) {
  return std::vector<std::byte>(static_cast<std::size_t>(kCount * plan::size_of(element)));
}

template <typename Test>
void for_each_kind(Test test) {
  for (const Element element : {Element::kInteger, Element::kDouble, Element::kFloat, Element::kByte}) {
    const bool is_whole = element == Element::kInteger || element == Element::kByte;
    for (const std::string_view op : std::span(kReductionOperators).first(is_whole ? 10 : 4)) {
      SCOPED_TRACE(std::string(op) + " of element " + std::to_string(static_cast<int>(element)));
      test(element, op);
    }
  }
}

/// From the last contributor down, and so not in the order in which the result was worked out.
std::vector<std::byte> reduced(Element element, std::string_view op, Int contributors, Int combined,
                               Int left_out = -1) {
  std::vector<std::byte> result = vector_of(element);
  std::vector<std::byte> input = vector_of(element);
  fill_with_identity(result, element, op);
  for (Int position = combined - 1; position >= 0; --position) {
    known_input(element, op, contributors, position).fill(input, kPhase);
    if (position != left_out) {
      collectives::combiner_for(op, element)(result.data(), result.data(), input.data(), result.size());
    }
  }
  return result;
}

TEST(KnownValues, TheResultIsExactForEveryElementOperatorAndNumberOfMembers) {
  for_each_kind([](Element element, std::string_view op) {
    for (const Int contributors : {1, 2, 3, 4, 5, 15, 16, 31, 32, 130, 300}) {
      for (const Int combined : {contributors, (contributors + 1) / 2}) {
        std::vector<std::byte> result = reduced(element, op, contributors, combined);
        ASSERT_EQ(known_result(element, op, contributors, combined).count_bit_errors(result, kPhase), 0)
            << contributors;
      }
    }
  });
}

TEST(KnownValues, AMissingContributionOrAnEarlierCallsResultShows) {
  for_each_kind([](Element element, std::string_view op) {
    constexpr Int kContributors = 40;
    const KnownVector known = known_result(element, op, kContributors, kContributors);
    for (const Int left_out : {0, 17, 39}) {
      std::vector<std::byte> result = reduced(element, op, kContributors, kContributors, left_out);
      EXPECT_GT(known.count_bit_errors(result, kPhase), 0) << left_out;
    }
    std::vector<std::byte> stale = vector_of(element);
    known.fill(stale, kPhase - 1);
    EXPECT_GT(known.count_bit_errors(stale, kPhase), 0);
  });
}

TEST(KnownValues, EachFlippedBitCountsOnceAndSpoilingFails) {
  const KnownVector known = known_result(Element::kFloat, "MPI_SUM", 3, 3);
  std::vector<std::byte> result(20'000);
  known.fill(result, kPhases - 1);
  Int flipped = 0;
  for (std::size_t at = 0; at < result.size(); at += 1249) {
    result[at] ^= std::byte{1} << (at % 8);
    EXPECT_EQ(known.count_bit_errors(result, kPhases - 1), ++flipped);
  }
  known.fill(result, 0);
  known.spoil(Bytes(result).first(4), 0);
  EXPECT_EQ(known.count_bit_errors(result, 0), 32);
}

}  // namespace
}  // namespace parlance::execute
