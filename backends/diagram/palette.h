#pragma once

// Okabe and Ito's colours, which readers of any colour vision tell apart. No meaning rests on colour alone.

#include "backends/diagram/scene.h"

namespace parlance::diagram {

inline constexpr Colour kWhite{255, 255, 255};
inline constexpr Colour kInk{34, 34, 34};
inline constexpr Colour kGrey{100, 100, 100};
inline constexpr Colour kLightGrey{176, 176, 176};
inline constexpr Colour kPaleGrey{217, 217, 217};
inline constexpr Colour kBlue{0, 114, 178};
inline constexpr Colour kSkyBlue{86, 180, 233};
inline constexpr Colour kGreen{0, 158, 115};
inline constexpr Colour kOrange{230, 159, 0};
inline constexpr Colour kBrown{153, 76, 0};     ///< their vermilion, darker to differ from red
inline constexpr Colour kPurple{181, 84, 138};  ///< darker than theirs, to differ from orange in grey
inline constexpr Colour kYellow{247, 236, 110};
inline constexpr Colour kRed{204, 34, 17};

inline constexpr double kTextSize = 9;
inline constexpr double kSmallText = 8;

/// From the middle of a line of digits down to its baseline, as a share of the size.
inline constexpr double kToBaseline = 0.35;

constexpr Style stroked(Colour colour, double width = 1, Dash dash = {}) { return {colour, std::nullopt, width, dash}; }
constexpr Style filled(Colour colour) { return {.fill = colour}; }
constexpr Style outlined(Colour colour, Colour inside, double width = 0.8) { return {colour, inside, width}; }

/// Mixed with white.
constexpr Colour tint(Colour colour, double strength) {
  const auto mix = [&](std::uint8_t part) { return static_cast<std::uint8_t>(255 - (255 - part) * strength); };
  return {mix(colour.red), mix(colour.green), mix(colour.blue)};
}

}  // namespace parlance::diagram
