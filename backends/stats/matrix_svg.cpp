#include "backends/stats/matrix_svg.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "backends/explain/svg.h"
#include "backends/explain/text_layout.h"
#include "backends/explain/units.h"

namespace parlance::stats {
namespace {

using explain::Point;

constexpr Int kMostCells = 128;
constexpr double kSide = 512;
constexpr double kMargin = 20;
constexpr double kLineHeight = 17;
constexpr Point kCorner{90, 110};
constexpr double kWidth = kCorner.x + kSide + 140;

class Picture {
 public:
  explicit Picture(const TrafficMatrix& matrix)
      : matrix_(matrix),
        grid_(matrix.grid(kMostCells)),
        cell_(std::min(64.0, kSide / static_cast<double>(grid_.side))),
        side_(cell_ * static_cast<double>(grid_.side)),
        counts_bytes_(matrix.totals().sent.bytes + matrix.totals().to_self.bytes > 0) {
    for (const Volume& volume : grid_.cells) {
      most_ = std::max(most_, amount_of(volume));
    }
  }

  std::string draw(std::string_view program, bool is_whole) {
    const std::string title =
        fmt::format("Traffic of {} on {} tasks", explain::printable(program, 50), matrix_.tasks());
    const Volume& sent = matrix_.totals().sent;
    svg_.text({kMargin, 30}, title, "font-size='16' font-weight='bold'");
    svg_.text({kMargin, 50},
              fmt::format("{} messages between different processors, {} in all", sent.messages,
                          explain::bytes_text(static_cast<double>(sent.bytes))),
              "fill='#555'");
    cells();
    axes();
    legend();
    double bottom = kCorner.y + std::max(side_, kLegendHeight) + 12;
    for (const std::string& note : notes(is_whole)) {
      svg_.text({kMargin, bottom += kLineHeight}, note, "fill='#555'");
    }
    return svg_.document({kWidth, bottom + kMargin}, title);
  }

 private:
  static constexpr double kLegendHeight = 128;

  [[nodiscard]] double amount_of(const Volume& volume) const {
    return static_cast<double>(counts_bytes_ ? volume.bytes : volume.messages);
  }

  [[nodiscard]] std::string amount_text(double amount) const {
    return counts_bytes_ ? explain::bytes_text(amount) : fmt::format("{:g}", amount);
  }

  [[nodiscard]] std::string block_text(Int index) const {
    const Int first = index * grid_.block;
    const Int last = std::min(matrix_.tasks(), first + grid_.block) - 1;
    return first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
  }

  void cells() {
    constexpr double kLeastLabelled = 52;
    for (Int index = 0; index < grid_.side * grid_.side; ++index) {
      const Int from = index / grid_.side;
      const Int to = index % grid_.side;
      const Volume& volume = grid_.at(from, to);
      if (volume.messages == 0) {
        continue;
      }
      const double heat = amount_of(volume) / most_;
      const Point at = kCorner + Point{static_cast<double>(to), static_cast<double>(from)} * cell_;
      svg_.polygon(std::array{at, at + Point{cell_, 0}, at + Point{cell_, cell_}, at + Point{0, cell_}},
                   explain::heat_colour(heat),
                   fmt::format("{} to {}: {} messages, {} bytes", block_text(from), block_text(to), volume.messages,
                               volume.bytes));
      if (cell_ >= kLeastLabelled) {
        svg_.text(at + Point{cell_ / 2, cell_ / 2 + 4}, amount_text(amount_of(volume)),
                  fmt::format("text-anchor='middle' font-size='11' fill='{}'", heat > 0.35 ? "#fff" : "#222"));
      }
    }
  }

  void axes() {
    constexpr double kDigitWidth = 7;
    const double room = kDigitWidth * static_cast<double>(std::to_string(matrix_.tasks() - 1).size()) + 14;
    const auto step = static_cast<Int>(std::bit_ceil(static_cast<std::uint64_t>(std::ceil(room / cell_))));
    for (Int index = 0; index < grid_.side; index += step) {
      const double edge = static_cast<double>(index) * cell_;
      const std::string label = std::to_string(index * grid_.block);
      svg_.text(kCorner + Point{edge + cell_ / 2, -7}, label, "text-anchor='middle'");
      svg_.text(kCorner + Point{-7, edge + cell_ / 2 + 4}, label, "text-anchor='end'");
      constexpr std::string_view kRule = "stroke='#bbb' stroke-width='0.5'";
      svg_.line(kCorner + Point{edge, 0}, kCorner + Point{edge, side_}, kRule);
      svg_.line(kCorner + Point{0, edge}, kCorner + Point{side_, edge}, kRule);
    }
    svg_.rectangle(kCorner, {side_, side_}, "fill='none' stroke='#555'");
    svg_.text(kCorner + Point{side_ / 2, -28}, "Receiver", "text-anchor='middle'");
    const Point middle{kCorner.x - room - 8, kCorner.y + side_ / 2};
    svg_.text(middle, "Sender",
              fmt::format("text-anchor='middle' transform='rotate(-90 {:.1f} {:.1f})'", middle.x, middle.y));
  }

  void legend() {
    if (most_ == 0) {
      return;
    }
    constexpr int kShades = 64;
    const Point top = kCorner + Point{side_ + 24, 0};
    svg_.text(top + Point{0, -12}, counts_bytes_ ? "Bytes" : "Empty messages");
    for (int shade = 0; shade < kShades; ++shade) {
      svg_.rectangle(top + Point{0, shade * kLegendHeight / kShades}, {14, kLegendHeight / kShades + 0.5},
                     fmt::format("fill='{}'", explain::heat_colour(1 - (shade + 0.5) / kShades)));
    }
    for (const double part : {0.0, 0.5, 1.0}) {
      svg_.text(top + Point{20, (1 - part) * kLegendHeight + 4}, amount_text(part * most_));
    }
  }

  [[nodiscard]] std::vector<std::string> notes(bool is_whole) const {
    std::vector<std::string> notes{most_ == 0 ? "No message was sent." : "White: no message."};
    if (grid_.block > 1) {
      notes.push_back(fmt::format("Each cell sums a block of {} senders and one of as many receivers.", grid_.block));
    }
    if (const TrafficMatrix::Totals& totals = matrix_.totals(); totals.reductions + totals.barriers > 0) {
      notes.push_back(
          fmt::format("Not counted: reductions ({}) and barriers ({}), whose messages depend on an algorithm.",
                      totals.reductions, totals.barriers));
    }
    if (!is_whole) {
      notes.emplace_back("The run ended in a fault. This is what had been sent by then.");
    }
    return notes;
  }

  const TrafficMatrix& matrix_;
  Grid grid_;
  double cell_;
  double side_;
  bool counts_bytes_;
  double most_ = 0;
  explain::Svg svg_;
};

}  // namespace

std::string matrix_svg(const TrafficMatrix& matrix, std::string_view program, bool is_whole) {
  return Picture(matrix).draw(program, is_whole);
}

}  // namespace parlance::stats
