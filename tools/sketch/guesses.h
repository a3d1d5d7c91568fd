#pragma once

#include "tools/sketch/sketch.h"

namespace parlance::sketch {

/// A rule that some arrows suggest. Whether it gives them is for the evaluator to say.
struct Guess {
  std::string name;
  std::vector<std::string> peers;  ///< values, or one comprehension in braces; none for ALL OTHER TASKS
  std::string condition;           ///< on the senders; empty for all
  std::optional<Int> only_sender;
  bool is_asynchronous = true;
};

/// The most usual come first. `arrows` are ascending, distinct and not empty; `t` names the sender.
[[nodiscard]] std::vector<Guess> guesses_for(std::span<const Arrow> arrows, Int tasks, const std::string& t);

/// Repeats the arrows every `period` tasks.
[[nodiscard]] Guess periodic_guess_for(std::span<const Arrow> arrows, Int period, const std::string& t);

}  // namespace parlance::sketch
