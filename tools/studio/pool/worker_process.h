#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <variant>

#include "support/descriptor.h"
#include "tools/studio/exchange.h"
#include "tools/studio/pool/frames.h"

namespace parlance::studio {

/// The first argument of the executable when it is to be a worker; the folder and the scratch folder follow.
inline constexpr std::string_view kEvaluatorRole = "evaluator";
inline constexpr std::string_view kRunnerRole = "runner";

/// The server's hold on a worker. Its end is that of the worker and of all that the worker started.
class WorkerProcess {
 public:
  using Clock = std::chrono::steady_clock;

  /// Why there is no answer yet.
  enum class Silence : std::uint8_t { kOverdue, kCancelled, kDied };

  WorkerProcess(std::string_view role, const std::filesystem::path& folder, const std::filesystem::path& scratch);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  /// False if the worker has died.
  [[nodiscard]] bool ask(std::string_view route, std::string_view body);

  /// Gives up at the deadline, or once the descriptor `cancellation` can be read; -1 is none.
  [[nodiscard]] std::variant<Response, Silence> await(std::optional<Clock::time_point> deadline, int cancellation);

  /// Asks it to end what it has started.
  void interrupt() const;

 private:
  bool is_runner_;
  pid_t process_ = 0;
  support::Descriptor socket_;
  FrameReader reader_;
};

}  // namespace parlance::studio
