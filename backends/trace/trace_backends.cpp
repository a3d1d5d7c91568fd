#include "backends/trace/trace_backends.h"

#include "backends/interpret/ticks.h"
#include "backends/trace/files/output.h"
#include "backends/trace/formats/formats.h"
#include "backends/trace/traced_run.h"
#include "support/files.h"

namespace parlance::trace {
namespace {

using interpret::Pace;
using values::Option;
using Values = std::vector<values::OptionValue>;

Option number(const char* long_name, const char* short_name, const char* help, Int value, Int least, Int most) {
  return {.long_name = long_name,
          .short_name = short_name,
          .help = help,
          .default_integer = value,
          .minimum = least,
          .maximum = most};
}

/// coNCePTuaL paces a reduction as it does a local event.
bool is_paced_as_local(EventKind kind) { return is_local(kind) || kind == EventKind::kReduce; }

struct ParaverRules {
  static constexpr const char* kName = "paraver";
  static constexpr const char* kExtension = ".prv";

  enum Own : std::uint8_t { kEventTime, kComputeTime, kSourceLines, kEventTypes, kDimemasEvents };

  static std::vector<Option> options() {
    return {number("--event-time", "-P", "Nanoseconds in a tick", 1000, 1, Int{1} << 60),
            number("--comp-time", "-O", "Ticks that each local event takes; 0 leaves them out", 0, 0, 1'000'000'000),
            number("--conc-source", "-R", "Give each event's source line (0=no; 1=yes)", 1, 0, 1),
            number("--conc-events", "-E", "Give each event's type (0=no; 1=yes)", 0, 0, 1),
            number("--dimemas-events", "-D", "Add events for the Dimemas simulator (0=no; 1=yes)", 0, 0, 1)};
  }

  static Pace pace_of(const Values& given, EventKind kind, bool /*asynchronous*/) {
    return {.cost = kind == EventKind::kNewStatement ? 0 : is_paced_as_local(kind) ? given[kComputeTime].integer : 1};
  }

  static std::unique_ptr<Exporter> make(const Subject& subject, const Values& given, bool is_text_only) {
    return make_paraver(subject, {.is_original = true,
                                  .has_companions = !is_text_only,
                                  .tick_nanoseconds = given[kEventTime].integer,
                                  .has_source_lines = given[kSourceLines].integer != 0,
                                  .has_event_types = given[kEventTypes].integer != 0,
                                  .has_dimemas_events = given[kDimemasEvents].integer != 0});
  }
};

struct PiclRules {
  static constexpr const char* kName = "picl";
  static constexpr const char* kExtension = ".trf";

  enum Own : std::uint8_t { kFrequency, kAllEvents };

  static std::vector<Option> options() {
    return {number("--frequency", "-F", "Ticks in a second", 100'000, 1, 1'000'000'000'000'000),
            number("--all-events", "-A", "Include local events, each taking a tick (0=no; 1=yes)", 0, 0, 1)};
  }

  static Pace pace_of(const Values& given, EventKind kind, bool asynchronous) {
    const bool is_free = kind == EventKind::kNewStatement || (kind == EventKind::kReceive && !asynchronous);
    return {.gap = is_free ? 0 : is_paced_as_local(kind) ? given[kAllEvents].integer : 1};
  }

  static std::unique_ptr<Exporter> make(const Subject& subject, const Values& given, bool /*is_text_only*/) {
    return make_picl(subject, {.is_original = true,
                               .frequency = given[kFrequency].integer,
                               .has_local_events = given[kAllEvents].integer != 0});
  }
};

/// The interpreter's latencies, at a format's own pace.
template <typename Rules>
class PacedTicks final : public interpret::TimingModel {
 public:
  explicit PacedTicks(const interpret::Options& options)
      : ticks_(options.setup.tasks, options.hierarchy), given_(options.extra) {}

  [[nodiscard]] Pace pace_of(EventKind kind, bool asynchronous, Int /*amount*/) const override {
    return Rules::pace_of(given_, kind, asynchronous);
  }
  [[nodiscard]] Time arrival(Int sender, Int receiver, Int size, Time posted) override {
    return ticks_.arrival(sender, receiver, size, posted);
  }
  [[nodiscard]] Time collective_arrival(Int lowest, Int highest, Time ready) override {
    return ticks_.collective_arrival(lowest, highest, ready);
  }
  [[nodiscard]] double microseconds(Time span) const override { return ticks_.microseconds(span); }

 private:
  interpret::Ticks ticks_;
  const Values& given_;
};

template <typename Rules>
class TraceBackend final : public backends::Backend {
 public:
  [[nodiscard]] std::string help(const ir::Compilation* compilation) const override {
    return interpret::help_for(compilation, choices_for);
  }

  [[nodiscard]] std::vector<source::Diagnostic> objections(const ir::Compilation& compilation) const override {
    return interpret::refuse_taken_options(compilation, Rules::options(), Rules::kName);
  }

  [[nodiscard]] int produce(const ir::Compilation& compilation, const backends::Request& request) const override {
    const interpret::Options options = read_options(&compilation, choices_for(request.base_name), request.arguments);
    if (options.help) {
      support::write_standard_output(*options.help);
      return 0;
    }
    PacedTicks<Rules> ticks(options);
    const Subject subject{compilation, request.source_path, options.setup.tasks, false, output_of(request)};
    const auto exporter = Rules::make(subject, options.extra, request.stage == backends::Stage::kText);
    return run_and_export(
        compilation, options, &ticks,
        [&](interpret::Session& session, const interpret::Setup& setup) { return session.run(setup, ticks); },
        *exporter);
  }

 private:
  static interpret::OptionChoices choices_for(const std::string& name) {
    return {.name = name, .extra = Rules::options()};
  }

  static std::filesystem::path output_of(const backends::Request& request) {
    if (request.stage == backends::Stage::kText) {
      return request.output.value_or(std::string(kStandardOutput));
    }
    return request.output ? std::filesystem::path(*request.output).replace_extension(Rules::kExtension)
                          : std::filesystem::path(request.base_name + Rules::kExtension);
  }
};

}  // namespace

std::unique_ptr<backends::Backend> make_paraver_backend() { return std::make_unique<TraceBackend<ParaverRules>>(); }

std::unique_ptr<backends::Backend> make_picl_backend() { return std::make_unique<TraceBackend<PiclRules>>(); }

}  // namespace parlance::trace
