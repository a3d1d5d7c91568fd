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

/// What a reduction combines.
enum class Element : std::uint8_t { kInteger, kDouble };

}  // namespace parlance
