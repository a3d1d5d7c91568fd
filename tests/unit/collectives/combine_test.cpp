#include "runtime/collectives/combine.h"

#include <gtest/gtest.h>

#include <climits>
#include <cstring>
#include <vector>

#include "runtime/values/error.h"

namespace parlance::collectives {
namespace {

/// Repeats the lists to a length that needs both vectors and a tail, at an odd address, in place.
template <typename T>
void expect(std::string_view name, const std::vector<T>& left, const std::vector<T>& right,
            const std::vector<T>& both) {
  const auto laid_out = [](const std::vector<T>& values) {
    constexpr std::size_t kCount = 71;
    std::vector<std::byte> bytes(kCount * sizeof(T) + 2);
    for (std::size_t i = 0; i < kCount; ++i) {
      std::memcpy(&bytes[1 + i * sizeof(T)], &values[i % values.size()], sizeof(T));
    }
    return bytes;
  };
  std::vector<std::byte> result = laid_out(left);
  const Element whole = sizeof(T) == 1 ? Element::kByte : Element::kInteger;
  const Element real = sizeof(T) == 4 ? Element::kFloat : Element::kDouble;
  combiner_for(name, std::is_integral_v<T> ? whole : real)(&result[1], &result[1], laid_out(right).data() + 1,
                                                           result.size() - 2);
  EXPECT_EQ(result, laid_out(both)) << name;
}

TEST(Combine, Integers) {
  const std::vector left{6, -3, 0, INT_MAX, 0};
  const std::vector right{3, 4, 0, 2, -5};
  expect<int>("MPI_SUM", left, right, {9, 1, 0, INT_MIN + 1, -5});
  expect<int>("MPI_PROD", left, right, {18, -12, 0, -2, 0});
  expect<int>("MPI_MAX", left, right, {6, 4, 0, INT_MAX, 0});
  expect<int>("MPI_MIN", left, right, {3, -3, 0, 2, -5});
  expect<int>("MPI_LAND", left, right, {1, 1, 0, 1, 0});
  expect<int>("MPI_LOR", left, right, {1, 1, 0, 1, 1});
  expect<int>("MPI_LXOR", left, right, {0, 0, 0, 0, 1});
  expect<int>("MPI_BAND", left, right, {2, 4, 0, 2, 0});
  expect<int>("MPI_BOR", left, right, {7, -3, 0, INT_MAX, -5});
  expect<int>("MPI_BXOR", left, right, {5, -7, 0, INT_MAX - 2, -5});
}

TEST(Combine, Doubles) {
  const std::vector left{1.5, -3.0, 0.25};
  const std::vector right{2.0, -4.0, -8.0};
  expect<double>("MPI_SUM", left, right, {3.5, -7, -7.75});
  expect<double>("MPI_PROD", left, right, {3, 12, -2});
  expect<double>("MPI_MAX", left, right, {2, -3, 0.25});
  expect<double>("MPI_MIN", left, right, {1.5, -4, -8});
  EXPECT_THROW((void)combiner_for("MPI_BAND", Element::kDouble), Error);
  EXPECT_THROW((void)combiner_for("MPI_AVERAGE", Element::kInteger), Error);
}

TEST(Combine, FloatsByTheLanguagesOperators) {
  const std::vector left{1.5F, -3.0F, 0.25F};
  const std::vector right{2.0F, -4.0F, -8.0F};
  expect<float>(name_of(Operator::kSum, "MPI_MAX"), left, right, {3.5, -7, -7.75});
  expect<float>(name_of(Operator::kProduct, "MPI_SUM"), left, right, {3, 12, -2});
  expect<float>(name_of(Operator::kMaximum, "MPI_SUM"), left, right, {2, -3, 0.25});
  expect<float>(name_of(Operator::kMinimum, "MPI_SUM"), left, right, {1.5, -4, -8});
  expect<float>(name_of(Operator::kDefault, "MPI_MIN"), left, right, {1.5, -4, -8});
  EXPECT_THROW((void)combiner_for("MPI_LOR", Element::kFloat), Error);
}

TEST(Combine, BytesAreUnsignedAndWrap) {
  const std::vector<std::uint8_t> left{6, 200, 0};
  const std::vector<std::uint8_t> right{3, 100, 255};
  expect<std::uint8_t>("MPI_SUM", left, right, {9, 44, 255});
  expect<std::uint8_t>("MPI_PROD", left, right, {18, 32, 0});
  expect<std::uint8_t>("MPI_MAX", left, right, {6, 200, 255});
  expect<std::uint8_t>("MPI_MIN", left, right, {3, 100, 0});
  expect<std::uint8_t>("MPI_LXOR", left, right, {0, 0, 1});
  expect<std::uint8_t>("MPI_BAND", left, right, {2, 64, 0});
}

}  // namespace
}  // namespace parlance::collectives
