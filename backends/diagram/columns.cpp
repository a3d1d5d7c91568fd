#include "backends/diagram/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

constexpr Int kMostIdleColumns = 64;
constexpr double kRadius = 8.5;
constexpr double kHeadY = kBodyTop - 20;

// Few tasks are spread over about a journal's column, and many over its page.
constexpr double kWidestPitch = 130;
constexpr double kNarrowestPitch = 22;
double pitch_for(std::size_t columns) {
  const auto count = static_cast<double>(columns);
  return std::round(std::clamp((180 + 20 * std::min(count, 16.0)) / count, kNarrowestPitch, kWidestPitch));
}

}  // namespace

Columns::Columns(const Recording& recording, const DiagramOptions& options, double room) {
  const ChosenTasks& chosen = recording.chosen();
  for (Int rank = 0; chosen.size() <= kMostIdleColumns && rank < chosen.size(); ++rank) {
    processors_.push_back(chosen.at(rank));
  }
  for (const Act& act : recording.acts()) {
    processors_.push_back(act.processor);
  }
  for (const Message& message : recording.messages()) {
    for (const Int end : {message.sender, message.receiver}) {
      if (chosen.rank_of(end)) {
        processors_.push_back(end);
      } else {
        has_others_ = true;
      }
    }
  }
  std::ranges::sort(processors_);
  processors_.erase(std::unique(processors_.begin(), processors_.end()), processors_.end());
  omits_idle_ = static_cast<Int>(processors_.size()) < chosen.size();

  if (options.binary_tasks) {
    binary_digits_ = std::max(1, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(recording.tasks() - 1))));
  }
  label_width_ = processors_.empty() ? 0 : text_width(label(processors_.back()), kTextSize);
  pitch_ = std::max({pitch_for(std::max<std::size_t>(1, processors_.size() + (has_others_ ? 1 : 0))),
                     std::ceil(label_width_ + 8), std::ceil(room)});
}

std::string Columns::label(Int processor) const {
  return binary_digits_ > 0 ? fmt::format("{:0{}b}", processor, binary_digits_) : std::to_string(processor);
}

bool Columns::shows(Int processor) const { return std::ranges::binary_search(processors_, processor); }

double Columns::x(Int processor) const {
  const auto found = std::ranges::lower_bound(processors_, processor);
  return found != processors_.end() && *found == processor ? pitch_ * static_cast<double>(found - processors_.begin())
                                                           : width();
}

double Columns::width() const {
  const double tasks = pitch_ * static_cast<double>(std::max<std::size_t>(processors_.size(), 1) - 1);
  return tasks + (has_others_ ? std::max(pitch_, 32.0) : 0);
}

double Columns::indent() const { return std::max(20.0, label_width_ / 2 + 6); }

void Columns::draw(Sheet& sheet, double left, double bottom) const {
  const bool has_circles = label_width_ < 2 * kRadius - 1;
  for (const Int processor : processors_) {
    const double at = left + x(processor);
    sheet.add(Role::kLifeline, Line{{at, kHeadY + kRadius}, {at, bottom}}, stroked(kLightGrey, 0.6));
  }
  for (std::size_t i = 0; has_circles && i < processors_.size(); ++i) {
    sheet.add(Role::kTask, Circle{{left + x(processors_[i]), kHeadY}, kRadius}, outlined(kInk, kWhite, 0.7));
  }
  const double baseline = kHeadY + kTextSize * kToBaseline;
  for (const Int processor : processors_) {
    sheet.add_text(Role::kTask, {{left + x(processor), baseline}, label(processor), kTextSize, Anchor::kMiddle});
  }
  if (has_others_) {
    const double at = left + width();
    sheet.add(Role::kLifeline, Line{{at, kHeadY + kRadius}, {at, bottom}}, stroked(kLightGrey, 0.6, {2, 2}));
    sheet.add_text(Role::kTask, {{at, baseline}, "others", kTextSize, Anchor::kMiddle}, kGrey);
  }
  if (omits_idle_) {
    sheet.note("Tasks with nothing to show are left out.");
  }
  sheet.reach(left + width() + kRadius);
}

}  // namespace parlance::diagram
