#include "tools/studio/exchange.h"

#include <fmt/core.h>

#include <array>
#include <filesystem>

#include "tools/studio/fields.h"

namespace parlance::studio {

Response refusal(Reason reason, const std::string& message) {
  struct Row {
    const char* name;
    int status;
  };
  static constexpr std::array<Row, 9> kRows{{{"forbidden", 403},
                                             {"invalid", 400},
                                             {"missing", 404},
                                             {"changed", 409},
                                             {"exists", 409},
                                             {"untrusted", 409},
                                             {"cancelled", 409},
                                             {"too_large", 413},
                                             {"failed", 422}}};
  const Row& row = kRows[static_cast<std::size_t>(reason)];
  return {row.status, text_of({{"error", row.name}, {"message", message}})};
}

Response refusal_of_size() {
  return refusal(Reason::kTooLarge, fmt::format("a request may have at most {} MiB", kLargestRequestBytes >> 20));
}

Response catching_failures(const std::function<Response()>& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    return refusal(failure.reason(), failure.what());
  } catch (const Error& error) {
    return refusal(Reason::kFailed, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return refusal(Reason::kFailed, error.path1().string() + ": " + error.code().message());
  } catch (const std::bad_alloc&) {
    return refusal(Reason::kFailed, "this needs more memory than the studio allows; use fewer tasks");
  } catch (const std::exception& error) {
    return refusal(Reason::kFailed, std::string("a bug in Parlance, not in your program: ") + error.what());
  }
}

}  // namespace parlance::studio
