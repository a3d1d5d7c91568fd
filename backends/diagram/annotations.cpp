#include "backends/diagram/annotations.h"

#include <fmt/core.h>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

constexpr double kSize = 7;
constexpr double kLinePitch = 8;
constexpr double kIndent = 6;

// Down to the first baseline, clear of a barrier's or a reduction's bar.
constexpr double kDrop = 9.5;

std::string lines_text(const Site& site) {
  return site.last_line > site.line ? fmt::format(" [{}-{}]", site.line, site.last_line)
                                    : fmt::format(" [{}]", site.line);
}

}  // namespace

Annotations::Annotations(const Recording& recording, const Sheet& sheet) {
  const DiagramOptions& options = sheet.options();
  const auto add = [&](std::string_view verb, EventKind kind, bool asynchronous, Int processor, Time time,
                       SiteId site) {
    if (options.annotated[static_cast<std::size_t>(kind)] && recording.chosen().rank_of(processor)) {
      std::string words = fmt::format("{} {}{}{}", verb, asynchronous ? "async. " : "", interpret::name_of(kind),
                                      options.annotates_lines ? lines_text(sheet.site(site)) : "");
      room_ = std::max(room_, text_width(words, kSize) + 2 * kIndent);
      remarks_[{time, processor}].push_back({std::move(words), site});
    }
  };
  for (const Message& message : recording.messages()) {
    if (const auto& end = message.receive; end && end->asynchronous && end->completed) {
      add("Complete", EventKind::kReceive, true, message.receiver, *end->completed, end->site);
    }
  }
  const EventKinds communication = communication_events();
  for (const Act& act : recording.acts()) {
    const bool communicates = communication[static_cast<std::size_t>(act.kind)];
    add(communicates ? "Post" : "Execute", act.kind, act.asynchronous, act.processor, act.posted, act.site);
    const bool ends_apart = act.done > act.posted || act.kind == EventKind::kReceive;
    if (communicates && act.completed && !act.asynchronous && ends_apart) {
      add("Complete", act.kind, false, act.processor, act.done, act.site);
    }
    if (act.finished) {
      add("Complete", act.kind, true, act.processor, act.await.last, act.site);
    }
  }
}

double Annotations::depth() const {
  std::size_t most = 1;
  for (auto last = remarks_.rbegin(); last != remarks_.rend() && last->first.first == remarks_.rbegin()->first.first;
       ++last) {
    most = std::max(most, last->second.size());
  }
  return kLinePitch * static_cast<double>(most - 1);
}

void Annotations::demand(Demands& demands) const {
  for (const auto& [place, remarks] : remarks_) {
    double& room = demands.room_below[place.first];
    room = std::max(room, kLinePitch * static_cast<double>(remarks.size()) + kDrop);
  }
}

void Annotations::draw(Sheet& sheet, const Grid& grid, SizeLabels& labels) const {
  for (const auto& [place, remarks] : remarks_) {
    Point at = grid.at(place.second, place.first) + Point{kIndent, kDrop};
    for (const Remark& remark : remarks) {
      sheet.attribute(
          sheet.add_text(Role::kAnnotation, {.at = at, .words = remark.words, .size = kSize, .has_halo = true}),
          remark.site);
      labels.avoid(Rectangle{at - Point{0, kSize}, {text_width(remark.words, kSize), kLinePitch}});
      at.y += kLinePitch;
    }
  }
}

}  // namespace parlance::diagram
