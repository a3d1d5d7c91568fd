#include "runtime/execute/proofs.h"

namespace parlance::execute {

void ReadyProof::prepare() const {
  *calls += continues_call ? 0 : 1;
  phase = *calls % kPhases;
  if (!has_result_already) {
    values->result.spoil(result, (phase + first_element) % kPhases);
  }
  if (!input.empty()) {
    values->input->fill(input, phase);
  }
}

Int ReadyProof::count_bit_errors() const {
  return values->result.count_bit_errors(result, (phase + first_element) % kPhases);
}

const KnownValues& Proofs::values_for(Element element, std::string_view op, const plan::Proof& proof, Int combined) {
  const std::tuple key{element, op, proof.contributors, proof.position, combined};
  if (const auto known = values_.find(key); known != values_.end()) {
    return known->second;
  }
  KnownValues values{.result = known_result(element, op, proof.contributors, combined)};
  if (proof.position >= 0) {
    values.input = known_input(element, op, proof.contributors, proof.position);
  }
  return values_.emplace(key, std::move(values)).first->second;
}

}  // namespace parlance::execute
