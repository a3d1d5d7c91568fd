#include "backends/diagram/formats/latex_vis/sketch.h"

#include "backends/diagram/diagram.h"
#include "backends/diagram/formats/tikz.h"

namespace parlance::diagram {
namespace {

enum class Detail : std::uint8_t { kWhole, kFolded, kSummary };

struct TooManyEvents {};

/// Cuts a run short once its picture cannot fit, so that a billion repetitions are not run in vain.
class Rationed final : public interpret::Observer {
 public:
  Rationed(Recording& recording, Detail detail) : recording_(recording), detail_(detail) {}

  void on_activity(const interpret::Activity& activity) override {
    // Events that leave no mark cost only time: this many take about a second.
    constexpr Int kMostUnfolded = 30'000'000;
    if ((detail_ != Detail::kSummary && recording_.is_summary()) ||
        (detail_ == Detail::kWhole && ++events_ > kMostUnfolded)) {
      throw TooManyEvents();
    }
    recording_.on_activity(activity);
  }
  void on_message(const interpret::Message& message) override { recording_.on_message(message); }
  void on_loop_edge(const interpret::LoopEdge& edge) override { recording_.on_loop_edge(edge); }

 private:
  Recording& recording_;
  Detail detail_;
  Int events_ = 0;
};

/// Absent if the picture is too large for that detail.
std::optional<Sketch> attempt(Detail detail, const ir::Compilation& compilation, const interpret::Options& options,
                              const LatexVisSettings& settings, interpret::Session& session) {
  interpret::Setup setup = options.setup;
  setup.fold_loops_after = detail == Detail::kWhole ? 0 : 1;
  DiagramOptions wishes = settings.diagram;
  wishes.most_events = detail == Detail::kSummary ? 1 : kDefaultMostEvents;

  Recording recording(compilation, setup.tasks, wishes);
  Rationed rationed(recording, detail);
  interpret::Timeline timeline(setup, rationed);
  RowTicks ticks({setup.tasks, options.hierarchy}, settings.rows);
  Sketch sketch;
  try {
    sketch.outcome = session.run(setup, ticks);
  } catch (const TooManyEvents&) {
    return std::nullopt;
  }
  if (sketch.outcome.ending != interpret::Ending::kFinished && sketch.outcome.ending != interpret::Ending::kFaulted) {
    return sketch;
  }
  timeline.finish();
  sketch.scene = lay_out(recording, sketch.outcome, compilation, wishes);
  const bool fits = !recording.is_summary() && fits_in_tex(*sketch.scene);
  return detail == Detail::kSummary || fits ? std::optional(std::move(sketch)) : std::nullopt;
}

}  // namespace

Sketch sketch_for_tex(const ir::Compilation& compilation, const interpret::Options& options,
                      const LatexVisSettings& settings, interpret::Session& session) {
  if (std::optional<Sketch> whole = attempt(Detail::kWhole, compilation, options, settings, session)) {
    return std::move(*whole);
  }
  if (std::optional<Sketch> folded = attempt(Detail::kFolded, compilation, options, settings, session)) {
    session.warn("the whole run is too large to draw, so its loops are folded");
    return std::move(*folded);
  }
  session.warn(
      "the run is too large for TeX even with folded loops, so this is a summary; parlance draw can show more");
  return *attempt(Detail::kSummary, compilation, options, settings, session);
}

}  // namespace parlance::diagram
