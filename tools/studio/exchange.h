#pragma once

// Requests and answers, apart from any HTTP library.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "runtime/values/error.h"

namespace parlance::studio {

inline constexpr std::size_t kLargestRequestBytes = std::size_t{16} << 20;

/// A header that was sent twice has its values joined by a comma, so that it passes no check.
struct Request {
  std::string method;
  std::string path;
  std::string host;
  std::optional<std::string> origin;
  std::string authorization;
  std::string body;
};

struct Response {
  int status = 200;
  std::string body;
  std::string media_type = "application/json";
};

/// `Failure.error` in gui/src/api/routes.ts.
enum class Reason : std::uint8_t {
  kForbidden,
  kInvalid,
  kMissing,
  kChanged,
  kExists,
  kUntrusted,
  kCancelled,
  kTooLarge,
  kFailed
};

class Failure : public Error {
 public:
  Failure(Reason reason, const std::string& message) : Error(message), reason_(reason) {}
  [[nodiscard]] Reason reason() const { return reason_; }

 private:
  Reason reason_;
};

[[nodiscard]] Response refusal(Reason reason, const std::string& message);
[[nodiscard]] Response refusal_of_size();

/// What `work` returns, or the refusal for what it throws.
[[nodiscard]] Response catching_failures(const std::function<Response()>& work);

}  // namespace parlance::studio
