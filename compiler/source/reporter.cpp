#include "compiler/source/reporter.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/source/utf8.h"

namespace parlance::source {

Reporter::Details& Reporter::Details::fix(std::string text) {
  if (diagnostic_ != nullptr && !text.empty()) {
    diagnostic_->fix = std::move(text);
  }
  return *this;
}

Reporter::Details& Reporter::Details::label(Span span, std::string message) {
  if (diagnostic_ != nullptr) {
    diagnostic_->labels.push_back({file_->locate(span), std::move(message)});
  }
  return *this;
}

Reporter::Details Reporter::report(const Kind& kind, Span span, std::string message) {
  if (kind.severity == Severity::kError ? ++errors_ > kMaxErrors : ++warnings_ > kMaxWarnings) {
    return {*file_, nullptr};
  }
  diagnostics_.push_back({.severity = kind.severity,
                          .kind = std::string(kind.name),
                          .message = std::move(message),
                          .location = file_->locate(span)});
  return {*file_, &diagnostics_.back()};
}

std::string Reporter::quote(Span span) const { return fmt::format("'{}'", abbreviate(file_->text(span))); }

std::vector<Diagnostic> Reporter::finish() && {
  std::ranges::stable_sort(diagnostics_, {}, [](const Diagnostic& each) { return each.location.span.begin; });
  const auto close_with = [&](const Kind& kind, std::string message) {
    const auto end = static_cast<std::uint32_t>(file_->text().size());
    diagnostics_.push_back({.severity = kind.severity,
                            .kind = std::string(kind.name),
                            .message = std::move(message),
                            .location = file_->locate({end, end})});
  };
  if (warnings_ > kMaxWarnings) {
    close_with(kTooManyWarnings, fmt::format("{} more warnings are not shown", warnings_ - kMaxWarnings));
  }
  if (is_full()) {
    close_with(kTooManyErrors, fmt::format("there are more errors than these {}", kMaxErrors));
  }
  return std::move(diagnostics_);
}

std::string abbreviate(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  std::size_t length = std::min({text.size(), kLongest, text.substr(0, kLongest).find('\n')});
  if (length == text.size()) {
    return std::string(text);
  }
  while (length > 0 && !starts_character(text[length])) {
    --length;
  }
  return fmt::format("{}...", text.substr(0, length));
}

}  // namespace parlance::source
