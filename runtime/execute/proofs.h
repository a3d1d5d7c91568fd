#pragma once

// Verified reductions made ready to run. Each call starts the known numbers at another phase.

#include <map>
#include <optional>
#include <tuple>

#include "runtime/execute/known_values.h"
#include "runtime/plan/operations.h"

namespace parlance::execute {

struct KnownValues {
  std::optional<KnownVector> input;
  KnownVector result;
};

/// One member's side of one call.
struct ReadyProof {
  const KnownValues* values = nullptr;
  Int* calls = nullptr;  ///< of its series so far
  Bytes input;
  Bytes result;
  Int first_element = 0;            ///< of the result, within the whole vector
  bool continues_call = false;      ///< it hands on the result of the reduction that this processor has just made
  bool has_result_already = false;  ///< as the root of that
  mutable Int phase = 0;            ///< of the call in progress

  /// Spoils the result, then fills the input.
  void prepare() const;
  [[nodiscard]] Int count_bit_errors() const;
};

/// What the proofs of a run share. Nothing in it ever moves.
class Proofs {
 public:
  /// `op` must outlive this.
  const KnownValues& values_for(Element element, std::string_view op, const plan::Proof& proof, Int combined);
  Int& calls_of(const plan::Proof& proof) { return calls_[proof.series]; }

 private:
  std::map<std::tuple<Element, std::string_view, Int, Int, Int>, KnownValues> values_;
  std::map<std::uint64_t, Int> calls_;
};

}  // namespace parlance::execute
