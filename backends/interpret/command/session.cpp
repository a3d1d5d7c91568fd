#include "backends/interpret/command/session.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "compiler/ir/walk.h"
#include "runtime/values/text.h"
#include "support/files.h"
#include "support/terminal.h"

namespace parlance::interpret {
namespace {

using namespace std::chrono_literals;

volatile std::sig_atomic_t received_signal = 0;
bool has_stopped_a_run = false;

bool is_blank(const std::string& text) { return text.find_first_not_of(" \t\n\r") == std::string::npos; }

bool has_embedded_code(const ir::Program& program) {
  bool found = !std::ranges::all_of(program.declarations, is_blank, &ir::Declaration::text);
  ir::for_each_statement(program, [&](const ir::Statement& statement) {
    if (const auto* execute = std::get_if<ir::Execute>(&statement.node)) {
      found = found || std::ranges::any_of(execute->items, [](const ir::Item& item) {
                return !std::holds_alternative<std::string>(item) || !is_blank(std::get<std::string>(item));
              });
    }
  });
  return found;
}

}  // namespace

Session::Session(const ir::Compilation& compilation, const std::vector<int>& untrapped_signals)
    : compilation_(compilation), next_drawing_(start_ + 500ms) {
  received_signal = 0;
  has_stopped_a_run = false;
  struct sigaction action{};
  action.sa_handler = [](int signal) { received_signal = signal; };
  // A second Ctrl-C ends the process at once.
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU}) {
    ::sigaction(signal, nullptr, &earlier_handlers_[signal]);
    const bool is_under_nohup = signal == SIGHUP && earlier_handlers_[signal].sa_handler == SIG_IGN;
    if (!is_under_nohup && std::ranges::count(untrapped_signals, signal) == 0) {
      ::sigaction(signal, &action, nullptr);
    }
  }
}

Session::~Session() {
  clear_bar();
  for (const auto& [signal, handler] : earlier_handlers_) {
    ::sigaction(signal, &handler, nullptr);
  }
  // One that came too late to stop a run must still stop the script that we are part of.
  if (received_signal != 0 && !has_stopped_a_run && std::uncaught_exceptions() == 0) {
    std::raise(received_signal);
  }
}

template <typename Timing>
Outcome Session::run_with(Setup setup, Timing& timing, std::string label) {
  if (!std::exchange(has_run_, true) && has_embedded_code(*compilation_.program)) {
    warn("the interpreter does not run embedded code");
  }
  label_ = std::move(label);
  setup.on_progress = [this](const Progress& progress) { on_progress(progress); };
  setup.on_warning = [this](const std::string& text) { warn(text); };
  Outcome outcome = received_signal != 0 ? Outcome{.ending = Ending::kInterrupted, .signal = received_signal}
                                         : interpret(compilation_, setup, timing);
  has_stopped_a_run = has_stopped_a_run || outcome.ending == Ending::kInterrupted;
  flush();
  clear_bar();
  return outcome;
}

Outcome Session::run(Setup setup, TimingModel& model, std::string label) {
  return run_with(std::move(setup), model, std::move(label));
}

Outcome Session::run(Setup setup, Network& network, std::string label) {
  if (const std::optional<std::string> warning = network.warning()) {
    warn(*warning);
  }
  return run_with(std::move(setup), network, std::move(label));
}

void Session::on_progress(const Progress& progress) {
  flush();
  if (received_signal != 0) {
    throw Interruption{received_signal};
  }
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_ || !support::errors_go_to_terminal()) {
    return;
  }
  next_drawing_ = now + 100ms;
  constexpr int kWidth = 30;
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(now - start_).count();
  const std::string bar =
      progress.planning
          ? "planning"
          : fmt::format("[{:<{}}] {:3.0f}%", std::string(static_cast<std::size_t>(progress.fraction * kWidth), '#'),
                        kWidth, 100 * progress.fraction);
  values::write_whole(STDERR_FILENO, fmt::format("\r{} {} {} s\x1b[K", label_, bar, seconds));
  shows_bar_ = true;
}

void Session::clear_bar() {
  if (std::exchange(shows_bar_, false)) {
    values::write_whole(STDERR_FILENO, "\r\x1b[K");
  }
}

void Session::print_line(std::string_view line) {
  constexpr std::size_t kMostUnwritten = 1 << 16;
  unwritten_.append(line) += '\n';
  if (unwritten_.size() >= kMostUnwritten) {
    flush();
  }
}

void Session::flush() {
  if (!unwritten_.empty()) {
    clear_bar();
    support::write_standard_output(std::exchange(unwritten_, {}));
  }
}

void Session::warn(const std::string& text) {
  if (!warned_.insert(text).second) {
    return;
  }
  flush();
  clear_bar();
  values::write_whole(STDERR_FILENO, fmt::format("{}: warning: {}\n", compilation_.file.name(), text));
}

int Session::report(const Outcome& outcome) {
  for (const source::Diagnostic& fault : outcome.faults) {
    values::write_whole(STDERR_FILENO, source::render(fault, compilation_.file, support::errors_take_colour()));
  }
  if (outcome.ending != Ending::kInterrupted) {
    return outcome.ending == Ending::kFinished ? 0 : 1;
  }
  const std::vector<Site>& sites = compilation_.program->sites;
  const std::string where = sites.empty() ? "" : fmt::format(" at line {}", sites[outcome.progress.site].line);
  const std::string how_far = outcome.progress.planning
                                  ? "while planning; nothing was run"
                                  : fmt::format("{:.3g}% of the way through the run, after {} messages",
                                                100 * outcome.progress.fraction, outcome.messages);
  values::write_whole(STDERR_FILENO, fmt::format("{}: interrupted{}, {}\n", compilation_.file.name(), where, how_far));
  return 128 + outcome.signal;
}

std::optional<std::string> Session::abort_message(const Outcome& outcome) {
  if (outcome.ending == Ending::kInterrupted) {
    return fmt::format("Received signal {0} ({1}); specify --no-trap={0} to ignore", outcome.signal,
                       ::strsignal(outcome.signal));
  }
  return outcome.faults.empty() ? std::nullopt : std::optional(outcome.faults[0].message);
}

}  // namespace parlance::interpret
