#pragma once

// The protocol's envelopes: headers, an empty line, and as many bytes as Content-Length says.

#include <optional>
#include <string>
#include <string_view>

namespace parlance::lsp {

/// Room for the largest program, even if much of it has to be escaped.
inline constexpr std::size_t kMaxMessageBytes = std::size_t{64} << 20;

struct Incoming {
  std::string body;
  std::string fault;  ///< if not empty, why there is no body
};

class MessageReader {
 public:
  explicit MessageReader(int descriptor) : descriptor_(descriptor) {}

  /// Absent at the end of the input. After a fault it goes on from the next Content-Length. Throws Error.
  [[nodiscard]] std::optional<Incoming> next();

 private:
  bool fill();
  std::optional<std::string> read_line();
  std::optional<std::string> read_bytes(std::size_t count);

  int descriptor_;
  std::string buffer_;
  std::size_t used_ = 0;
  bool is_lost_ = false;
};

[[nodiscard]] std::string framed(std::string_view body);

}  // namespace parlance::lsp
