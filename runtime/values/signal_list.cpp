#include "runtime/values/signal_list.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <set>
#include <string>

#include "runtime/values/error.h"

namespace parlance::values {
namespace {

struct NamedSignal {
  std::string_view name;
  int number;
};

constexpr auto kSignals = std::to_array<NamedSignal>({
    {"HUP", SIGHUP},       {"INT", SIGINT},       {"QUIT", SIGQUIT}, {"ILL", SIGILL},   {"TRAP", SIGTRAP},
    {"ABRT", SIGABRT},     {"IOT", SIGABRT},      {"BUS", SIGBUS},   {"FPE", SIGFPE},   {"KILL", SIGKILL},
    {"USR1", SIGUSR1},     {"SEGV", SIGSEGV},     {"USR2", SIGUSR2}, {"PIPE", SIGPIPE}, {"ALRM", SIGALRM},
    {"TERM", SIGTERM},     {"CHLD", SIGCHLD},     {"CLD", SIGCHLD},  {"CONT", SIGCONT}, {"STOP", SIGSTOP},
    {"TSTP", SIGTSTP},     {"TTIN", SIGTTIN},     {"TTOU", SIGTTOU}, {"URG", SIGURG},   {"XCPU", SIGXCPU},
    {"XFSZ", SIGXFSZ},     {"VTALRM", SIGVTALRM}, {"PROF", SIGPROF}, {"IO", SIGIO},     {"WINCH", SIGWINCH},
    {"SYS", SIGSYS},
#ifdef __linux__
    {"POLL", SIGPOLL},     {"PWR", SIGPWR},
#endif
#ifdef SIGSTKFLT
    {"STKFLT", SIGSTKFLT},
#endif
});

int parse_signal(std::string_view text, std::string_view item) {
  const std::string_view name = text.starts_with("SIG") ? text.substr(3) : text;
  if (const auto known = std::ranges::find(kSignals, name, &NamedSignal::name); known != kSignals.end()) {
    return known->number;
  }
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < 0 || number >= NSIG) {
    throw Error("'" + std::string(item) + "' in --no-trap is not a signal; write a number below " +
                std::to_string(NSIG) + ", an upper-case name such as INT, or a range such as 10-12");
  }
  return number;
}

}  // namespace

std::vector<int> parse_signal_list(std::string_view text) {
  std::set<int> signals;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find_first_of(", \t"));
    text.remove_prefix(std::min(text.size(), item.size() + 1));
    if (item.empty()) {
      continue;
    }
    const std::size_t dash = item.find('-');
    const int first = parse_signal(item.substr(0, dash), item);
    const int last = dash == std::string_view::npos ? first : parse_signal(item.substr(dash + 1), item);
    if (last < first) {
      throw Error("the range '" + std::string(item) + "' in --no-trap is reversed; write the lower signal first");
    }
    // 0 is no signal, but `0-63` is a common way to say "all".
    for (int number = std::max(first, 1); number <= last; ++number) {
      signals.insert(number);
    }
  }
  return {signals.begin(), signals.end()};
}

}  // namespace parlance::values
