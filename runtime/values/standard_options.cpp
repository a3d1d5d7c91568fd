#include "runtime/values/standard_options.h"

namespace parlance::values {

std::string as_template_text(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    escaped.append(c == '%' ? 2 : 1, c);
  }
  return escaped;
}

Option log_file_option(const std::string& name) {
  return {"--logfile", "-L", "Log-file template", OptionKind::kText, 0, as_template_text(name) + "-%p.log"};
}

Option comment_option() {
  return {"--comment", "-C", "Comment for the log: text, @FILE or !COMMAND", OptionKind::kRepeatableText};
}

Option no_trap_option() { return {"--no-trap", "-N", "List of signals that should not be trapped", OptionKind::kText}; }

Option seed_option() {
  return {"--seed", "-S", "Seed for the random-number generator", OptionKind::kInteger, 0, "", "drawn afresh"};
}

}  // namespace parlance::values
