#pragma once

// The language's small vocabularies, shared by the IR, the plan and the log.

#include <cstdint>

namespace parlance {

/// Every variable of the language.
using Int = std::int64_t;

/// An index into a program's table of source positions.
using SiteId = std::uint32_t;

/// Where a statement stands in the source. Lines and columns count from 1; columns count characters.
struct Site {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t last_line = 0;
};

enum class Counter : std::uint8_t {
  kElapsedUsecs,
  kBytesSent,
  kBytesReceived,
  kTotalBytes,
  kMessagesSent,
  kMessagesReceived,
  kTotalMessages,
  kBitErrors,
};

enum class Aggregate : std::uint8_t {
  kAllData,
  kOnlyValue,
  kMean,
  kHarmonicMean,
  kGeometricMean,
  kMedian,
  kMedianAbsoluteDeviation,
  kVariance,
  kStandardDeviation,
  kSum,
  kMinimum,
  kMaximum,
  kFinal,
  kPercentile,
  kHistogram,
};

/// What is done to a message's bytes, on the clock, besides moving them.
enum class Handling : std::uint8_t { kPlain, kTouch, kVerify };

enum class Alignment : std::uint8_t {
  kNone,
  kAligned,     ///< starts at a multiple of the amount
  kMisaligned,  ///< starts the amount past a page boundary
};

/// What a reduction combines. Bytes are unsigned.
enum class Element : std::uint8_t { kInteger, kDouble, kFloat, kByte };

/// How it combines them.
enum class Operator : std::uint8_t {
  kDefault,  ///< the sum, unless the program was built with another
  kSum,
  kProduct,
  kMinimum,
  kMaximum,
};

/// Who gets what of a reduction. Members are in the order of their processors.
enum class Reducing : std::uint8_t {
  kWhole,          ///< each receiver gets the whole result
  kScan,           ///< each member gets that of itself and those before it
  kExclusiveScan,  ///< the same without itself, so the first gets nothing
  kScatter,        ///< each member gets one piece; where they cannot be equal, the first have one element more
};

/// What asynchronous operations are NAMED: one more than an index into the program's list of such names.
using NameId = std::uint32_t;

/// Of an operation without a name, and of an await of everything.
inline constexpr NameId kUnnamed = 0;

/// A statistic of one cell over the processors that have it.
struct Across {
  Aggregate aggregate = Aggregate::kMean;
  double percentile = 0;
};

/// How an expected value must lie to its bound.
enum class Test : std::uint8_t { kBelow, kAbove, kAtMost, kAtLeast, kWithin };

}  // namespace parlance
