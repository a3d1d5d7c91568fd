#pragma once

// The mistakes that people make most. Each function recognizes one, and explain.cpp lists them in the order to try.

#include "compiler/syntax/explain.h"

namespace parlance::syntax::slips {

using Slip = std::optional<Explanation>;

// word_slips.cpp
Slip word_glued_to_number(const Mistake& mistake);
Slip incomplete_message(const Mistake& mistake);
Slip unknown_function(const Mistake& mistake);
Slip wrong_word(const Mistake& mistake);
Slip keyword_as_variable(const Mistake& mistake);

// addition_slips.cpp
Slip malformed_addition(const Mistake& mistake);

// structure_slips.cpp
Slip runaway_string(const Mistake& mistake);
Slip subtraction_lost_to_hyphen(const Mistake& mistake);
Slip unbalanced_bracket(const Mistake& mistake);
Slip statements_not_joined(const Mistake& mistake);
Slip statement_missing(const Mistake& mistake);
Slip if_after_value(const Mistake& mistake);
Slip stray_otherwise(const Mistake& mistake);
Slip malformed_condition(const Mistake& mistake);
Slip malformed_range(const Mistake& mistake);
Slip malformed_phrase(const Mistake& mistake);
Slip misplaced_attribute(const Mistake& mistake);

}  // namespace parlance::syntax::slips
