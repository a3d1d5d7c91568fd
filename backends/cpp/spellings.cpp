#include "backends/cpp/spellings.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace parlance::backends::cpp {
namespace {

template <auto kLast, std::size_t kCount>
std::string enumerator(const char* type, const std::array<const char*, kCount>& names, decltype(kLast) value) {
  static_assert(kCount == static_cast<std::size_t>(kLast) + 1);
  return fmt::format("{}::k{}", type, names[static_cast<std::size_t>(value)]);
}

}  // namespace

std::string spelling_of(Aggregate aggregate) {
  constexpr std::array kNames{
      "AllData",  "OnlyValue",         "Mean", "HarmonicMean", "GeometricMean", "Median", "MedianAbsoluteDeviation",
      "Variance", "StandardDeviation", "Sum",  "Minimum",      "Maximum",       "Final",  "Percentile",
      "Histogram"};
  return enumerator<Aggregate::kHistogram>("Aggregate", kNames, aggregate);
}

std::string spelling_of(Across across) {
  return fmt::format("{{{}, {}}}", spelling_of(across.aggregate),
                     std::isinf(across.percentile) ? "__builtin_inf()" : fmt::format("{:#}", across.percentile));
}

std::string spelling_of(Test test) {
  return enumerator<Test::kWithin>("Test", std::array{"Below", "Above", "AtMost", "AtLeast", "Within"}, test);
}

std::string spelling_of(Element element) {
  return enumerator<Element::kByte>("Element", std::array{"Integer", "Double", "Float", "Byte"}, element);
}

std::string spelling_of(Operator op) {
  return enumerator<Operator::kMaximum>("Operator", std::array{"Default", "Sum", "Product", "Minimum", "Maximum"}, op);
}

std::string spelling_of(Reducing form) {
  return enumerator<Reducing::kScatter>("Reducing", std::array{"Whole", "Scan", "ExclusiveScan", "Scatter"}, form);
}

}  // namespace parlance::backends::cpp
