#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/execute/code.h"
#include "runtime/execute/profile.h"
#include "runtime/execute/program.h"

namespace parlance::execute {

/// Follows one processor from instruction to instruction, to trace it, profile it or both.
class Observer {
 public:
  Observer(const Program& program, Int processor);

  /// `code` is what `piece` was linked to, an instruction for each operation.
  void begin_piece(const plan::Piece& piece, const Instruction* code);

  /// Ends the event in progress and starts that of `instruction`. A piece's kStop is passed too.
  void arrive(const Instruction* instruction);

  [[nodiscard]] const std::optional<Profile>& profile() const { return profile_; }

  /// For the log: that its times include the observing.
  [[nodiscard]] std::string warning() const;

 private:
  static constexpr std::size_t kNone = SIZE_MAX;

  /// An instruction closes a counted loop, whereas its event opens it; hence these links, by position.
  struct Event {
    EventType type = EventType::kCode;
    std::size_t outermost_loop = kNone;  ///< of those that start here
    std::size_t inner_loop = kNone;      ///< for a loop: the next that starts where it does
  };

  /// Leaves out the time that writing the trace has taken.
  [[nodiscard]] Int now() const;
  void trace(std::size_t position);

  const Program& program_;
  Int processor_;
  Int task_;
  bool traces_;
  std::optional<Profile> profile_;
  const plan::Piece* piece_ = nullptr;
  const Instruction* code_ = nullptr;
  std::vector<Event> events_;
  std::size_t current_ = kNone;
  Int started_at_ = 0;
  std::vector<Int> loops_started_at_;
  Int tracing_nanoseconds_ = 0;
  std::string line_;
};

/// A transport's `c_mpi (C++ + MPI)` becomes `c_trace + c_mpi (event tracer atop C++ + MPI)`, for each wrapper.
[[nodiscard]] std::string wrapped_backend_name(std::string name, std::span<const Wrapper> wrappers);

}  // namespace parlance::execute
