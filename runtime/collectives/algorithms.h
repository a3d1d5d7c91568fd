#pragma once

// The kinds of collective, their algorithms, and the user's choice among them.

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/collectives/layout.h"

namespace parlance::collectives {

enum class Kind : std::uint8_t {
  kBroadcast,
  kReduce,
  kAllreduce,
  kScan,
  kBarrier,
  kAllgather,
  kAlltoall,
  kGather,
  kScatter,
  kReduceScatter,
};

inline constexpr std::size_t kKinds = static_cast<std::size_t>(Kind::kReduceScatter) + 1;

enum class Algorithm : std::uint8_t {
  kNative,  ///< the MPI library's own, which has no schedule
  kBinomialNear,
  kBinomialFar,
  kSplit,
  kSplitDims,
  kChain,
  kPipeGrid,
  kScatterCollect,
  kBinomial,
  kLevels,
  kDoubling,
  kRing,
  kRingDims,
  kDissemination,
  kBruck,
  kPairwise,
};

inline constexpr std::int32_t kDefaultPieces = 16;
inline constexpr std::int32_t kMostPieces = 1 << 20;

struct Choice {
  Algorithm algorithm = Algorithm::kNative;
  std::int32_t pieces = kDefaultPieces;  ///< for the pipelines

  bool operator==(const Choice&) const = default;
};

[[nodiscard]] std::string_view name_of(Kind kind);

/// As the user writes it: `split`, `chain:16`.
[[nodiscard]] std::string name_of(const Choice& choice);

[[nodiscard]] bool has_schedule(Kind kind, Algorithm algorithm);

/// For help texts: `broadcast=split|split-dims|..., reduce=...`.
[[nodiscard]] std::string list_of_algorithms();

/// What `--collective` says.
class Choices {
 public:
  /// Takes `KIND=ALGORITHM[:PIECES]`, or several with commas between. The last word on a kind holds. Throws Error.
  void add(std::string_view text, bool has_native);

  [[nodiscard]] const std::optional<Choice>& of(Kind kind) const { return choices_[static_cast<std::size_t>(kind)]; }

 private:
  void add_one(std::string_view text, bool has_native);

  std::array<std::optional<Choice>, kKinds> choices_;
};

/// The size above which `scatter-collect` beats `split`, or infinity. `startup_bytes` is how many bytes a link carries
/// in the time that it takes to start a message.
[[nodiscard]] double broadcast_crossover(const Layout& layout, double startup_bytes);

/// The choice if nothing is known of the network, as in a real run.
[[nodiscard]] Choice default_choice(Kind kind);

/// The choice on a modelled machine.
[[nodiscard]] Choice default_choice(Kind kind, const Layout& layout, Int bytes, double startup_bytes);

}  // namespace parlance::collectives
