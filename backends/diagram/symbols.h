#pragma once

// How each thing looks. The diagram and its legend both draw from here.

#include <vector>

#include "backends/diagram/palette.h"

namespace parlance::diagram {

/// In the legend's order.
enum class Symbol : std::uint8_t {
  kBlocking,
  kAsynchronous,
  kAsynchronousSend,
  kAsynchronousReceive,
  kUnreceived,
  kMulticastArrow,
  kMulticastRoot,
  kMulticastTarget,
  kMulticastStep,
  kContribution,
  kResult,
  kReductionStep,
  kBlockSource,
  kBlockTarget,
  kBlockStep,
  kBarrier,
  kBarrierStep,
  kPending,
  kStep,
  kComputing,
  kSleeping,
  kWaiting,
  kLocalEvent,
  kCriticalPath,
  kStuck,
  kCycle,
};

[[nodiscard]] std::string_view meaning_of(Symbol symbol, bool is_timed);
[[nodiscard]] Style style_of(Symbol symbol);

/// None unless it is an arrow.
[[nodiscard]] Head head_of(Symbol symbol);

/// Of a symbol that stands at one point.
[[nodiscard]] Shape badge(Symbol symbol, Point centre);

/// Of one that lies along a lifeline.
[[nodiscard]] Rectangle bar(Symbol symbol, Point top, double height);

/// As the legend shows it, in a box so wide.
inline constexpr double kSampleWidth = 22;
[[nodiscard]] Shape sample(Symbol symbol, Point centre);

}  // namespace parlance::diagram
