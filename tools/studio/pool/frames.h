#pragma once

// What a server and a worker say to each other: a label and a body, after their lengths.

#include <optional>
#include <string>
#include <string_view>

namespace parlance::studio {

/// The worker's end of its socket.
inline constexpr int kWorkerSocket = 3;

struct Frame {
  std::string label;  ///< a route's name, or an answer's status
  std::string body;
};

[[nodiscard]] std::string bytes_of_frame(std::string_view label, std::string_view body);

class FrameReader {
 public:
  /// Waits for some bytes. False once the other end has gone.
  [[nodiscard]] bool read_some(int descriptor);

  /// Absent until all of it has come.
  [[nodiscard]] std::optional<Frame> take();

 private:
  std::string bytes_;
};

}  // namespace parlance::studio
