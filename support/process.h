#pragma once

// Other programs. No shell ever reads a command, so its words stay words.

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/values/error.h"
#include "runtime/values/words.h"

namespace parlance::support {

using Words = std::vector<std::string>;
using values::join_words;
using values::split_words;

struct Command {
  using Reader = std::function<void(std::string_view bytes)>;

  Words words;
  std::map<std::string, std::string> environment;  ///< beside ours
  Reader on_output;                                ///< if absent, the stream is ours
  Reader on_errors;
  std::optional<double> time_limit_seconds;  ///< after which the program is ended

  /// Is asked every second or so for how many more seconds the program may run. It can only shorten the limit.
  std::function<std::optional<double>()> seconds_left;
};

/// We received a signal while we waited for another program.
class Interrupted : public Error {
 public:
  explicit Interrupted(int signal) : Error("interrupted"), signal_(signal) {}
  [[nodiscard]] int signal() const { return signal_; }

 private:
  int signal_;
};

/// With which a command ends after that error: 128 + N if it was signal N, and otherwise 1.
[[nodiscard]] int status_after(const Error& error);

struct Exit {
  int status = 0;  ///< 128 + N for signal N
  bool timed_out = false;
  int interrupted_by = 0;  ///< a signal that we received, and passed on
};

/// Waits for the program. Throws Error if it cannot be started.
Exit run(const Command& command);

/// The same, for a program whose work is worth nothing unless it is whole. Throws Interrupted too.
Exit run_whole(const Command& command);

/// Searches PATH, unless the name has a slash.
[[nodiscard]] std::optional<std::filesystem::path> find_program(const std::string& name);

/// The words of an environment variable; none if it is not set.
[[nodiscard]] Words words_of_variable(const char* name);

inline void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

}  // namespace parlance::support
