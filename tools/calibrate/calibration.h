#pragma once

// A fitted machine, and how far to trust it.

#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "backends/network/machine/description.h"
#include "tools/calibrate/measurements.h"

namespace parlance::calibrate {

struct Comparison {
  double measured = 0;
  double predicted = 0;

  [[nodiscard]] double error_percent() const { return 100 * (predicted / measured - 1); }
};

struct SizeFit {
  SizeTimes times;
  Comparison ping_pong;  ///< microseconds, one way
  Comparison window;     ///< messages a microsecond, so that its error is that of the bandwidth
};

/// Of the errors' magnitudes, in percent.
struct Errors {
  double median = 0;
  double worst = 0;
  Int worst_size = 0;
};

struct Quality {
  Int sizes = 0;
  Errors ping_pong;
  Errors bandwidth;
};

struct Calibration {
  network::Description machine;
  Buffers buffers = Buffers::kDefault;
  EagerBounds eager;
  Int launches = 0;
  std::vector<SizeFit> sizes;
  Quality fitted;
  Quality held_out;
  std::vector<std::string> warnings;
};

/// From the logs that `measure` gave. Throws Error if they are not those of one whole calibration.
[[nodiscard]] Calibration calibration_of(std::span<const results::Log> logs, const std::string& machine_name,
                                         Buffers buffers = Buffers::kDefault);

/// Without the warnings.
[[nodiscard]] std::string calibration_text(const Calibration& calibration);

/// The keys of gui-schemas/calibration.schema.json that do not concern files.
void add_calibration(const Calibration& calibration, nlohmann::ordered_json& document);

}  // namespace parlance::calibrate
