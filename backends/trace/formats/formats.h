#pragma once

// Each refers to its subject, and throws Error at once if it can tell that its output cannot be written.

#include <memory>

#include "backends/trace/exporter.h"

namespace parlance::trace {

[[nodiscard]] std::unique_ptr<Exporter> make_perfetto(const Subject& subject);
[[nodiscard]] std::unique_ptr<Exporter> make_otf2(const Subject& subject);
[[nodiscard]] std::unique_ptr<Exporter> make_goal(const Subject& subject);

struct ParaverStyle {
  /// coNCePTuaL's records: no tags, no messages of collectives, no physical times and no `.row`.
  bool is_original = false;
  bool has_companions = true;  ///< the `.pcf` and the `.row`
  Time tick_nanoseconds = 1000;
  bool has_source_lines = true;
  bool has_event_types = true;
  bool has_dimemas_events = false;
};

/// The subject's output is the `.prv`.
[[nodiscard]] std::unique_ptr<Exporter> make_paraver(const Subject& subject, const ParaverStyle& style = {});

struct PiclStyle {
  /// coNCePTuaL's records: no tags, a clock that starts at one tick, and local events numbered as they appear.
  bool is_original = false;
  Int frequency = 1'000'000;  ///< of ticks
  bool has_local_events = true;
};

[[nodiscard]] std::unique_ptr<Exporter> make_picl(const Subject& subject, const PiclStyle& style = {});

}  // namespace parlance::trace
