#include "runtime/log/file_template.h"

#include <algorithm>
#include <charconv>

#include "runtime/values/error.h"

namespace parlance::log {
namespace {

constexpr std::size_t kWidestField = 25;

struct Expansion {
  std::string name;
  bool has_processor = false;
  bool has_run = false;
};

[[noreturn]] void refuse(std::string_view file_template, const std::string& reason) {
  throw Error("the --logfile template '" + std::string(file_template) + "' " + reason);
}

Expansion expand(std::string_view text, Int processor, Int run) {
  Expansion result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%' || text.substr(at, 2) == "%%") {
      result.name += text[at];
      at += text[at] == '%' ? 1 : 0;
      continue;
    }
    const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789", at + 1));
    const std::string directive(text.substr(at, end + 1 - at));
    if (!directive.ends_with('p') && !directive.ends_with('r')) {
      refuse(text, "has the unknown directive '" + directive + "'; write %p, %r or %%");
    }
    const std::string_view digits = text.substr(at + 1, end - at - 1);
    std::size_t width = 0;
    std::from_chars(digits.begin(), digits.end(), width);
    if (!digits.empty() && (width < 1 || width > kWidestField)) {
      refuse(text, "has '" + directive + "', but a width must be from 1 to " + std::to_string(kWidestField));
    }
    const bool is_run = directive.ends_with('r');
    (is_run ? result.has_run : result.has_processor) = true;
    const std::string number = std::to_string(is_run ? run : processor);
    result.name.append(width - std::min(width, number.size()), digits.starts_with('0') ? '0' : ' ').append(number);
    at = end;
  }
  return result;
}

}  // namespace

Destination destination_of(std::string_view file_template) {
  if (file_template.empty() || file_template == "$") {
    return Destination::kNowhere;
  }
  if (file_template == "-") {
    return Destination::kStandardOutput;
  }
  const Expansion expansion = expand(file_template, 0, 1);
  if (!expansion.has_processor) {
    refuse(file_template, "must contain %p, the processor number, as in 'run-%p.log'");
  }
  return expansion.has_run ? Destination::kNewFile : Destination::kFile;
}

std::string expand_template(std::string_view file_template, Int processor, Int run) {
  return expand(file_template, processor, run).name;
}

}  // namespace parlance::log
