#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "backends/interpret/budget.h"
#include "backends/interpret/events.h"
#include "backends/network/machine/machine.h"

namespace parlance::explain {

using interpret::Time;
using network::LinkId;

struct Load {
  double bytes = 0;  ///< without headers
  Int messages = 0;
  double carried = 0;  ///< bytes with headers
  double busy = 0;     ///< picoseconds that those take at full bandwidth
};

struct LineLoad {
  std::uint32_t line = 0;
  Load load;
};

struct LinkLoad {
  LinkId link = 0;
  Load load;
};

/// Routes each message of a run again, and adds up what each source line puts on each link. It takes memory for the
/// pairs of a link and a line that occur, and none for a message.
class LinkLoads final : public interpret::MessageListener {
 public:
  LinkLoads(network::Machine machine, Int tasks, const std::vector<Site>& sites);

  /// Throws TooLarge.
  void on_message(const interpret::Passage& passage) override;

  /// For each link that carried a message, ascending.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      for (std::size_t place = 0; pages_[page] && place < kPageSize; ++place) {
        if (const Index ring = (*pages_[page])[place]; ring != kNone) {
          visit(LinkLoad{static_cast<LinkId>(page * kPageSize + place), total_of(ring)});
        }
      }
    }
  }

  /// The busiest first. Ties go to the one with more messages, and then to the lower link.
  [[nodiscard]] std::vector<LinkLoad> busiest(std::size_t count) const;

  /// Of a link that carried a message. The heaviest first.
  [[nodiscard]] std::vector<LineLoad> lines_of(LinkId link) const;

  /// Whether a link's busy time is in proportion to what it carries.
  [[nodiscard]] bool is_busy_by_bytes() const { return figures().bandwidth_by_size.empty(); }

  [[nodiscard]] const network::Figures& figures() const { return machine_.figures; }
  [[nodiscard]] const network::Topology& topology() const { return *machine_.topology; }

 private:
  using Index = std::uint32_t;
  static constexpr Index kNone = 0;
  static constexpr std::size_t kPageSize = 1024;
  using Page = std::array<Index, kPageSize>;

  /// A link's tallies form a ring, which is entered at the one last used. A loop thus finds each in a step or two.
  struct Tally {
    double bytes = 0;
    Int messages = 0;
    std::uint32_t line = 0;
    Index next = kNone;
  };

  Index tally_of(LinkId link, std::uint32_t line);
  [[nodiscard]] Load load_of(double bytes, Int messages, double held) const;
  [[nodiscard]] double held_by(Index tally) const { return is_busy_by_bytes() ? 0 : held_[tally]; }
  [[nodiscard]] Load total_of(Index ring) const;

  network::Machine machine_;
  const std::vector<Site>& sites_;
  interpret::Budget budget_;
  std::vector<LinkId> route_;
  std::vector<std::unique_ptr<Page>> pages_;  ///< made when used, since a few tasks may run on a huge machine
  std::deque<Tally> tallies_{1};
  std::deque<double> held_{0.0};  ///< picoseconds by tally, if those do not follow from the bytes
  double bytes_taken_ = 0;
};

}  // namespace parlance::explain
