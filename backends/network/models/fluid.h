#pragma once

#include <boost/container/small_vector.hpp>

#include "backends/network/models/fabric.h"

namespace parlance::network {

/// `maxmin`. A message waits for its latency, then flows through all its links and ports at once, at the max-min fair
/// rate, until it has drained. Rates are worked out once for each instant at which flows start or end, and only for the
/// flows that share something, however indirectly, with those.
class FluidNetwork final : public Fabric {
 public:
  /// Throws Error if flows are to share by latency and have none.
  FluidNetwork(const Machine& machine, Int tasks, const collectives::Choices& choices);

  [[nodiscard]] Time next_event() const override { return has_changes() ? events_.now() : events_.next_time(); }
  void step(std::vector<Delivery>& deliveries) override;

 private:
  using Index = std::uint32_t;

  /// Amounts of data are the picoseconds that they would take on a link alone, and rates are shares of a link.
  struct Flow {
    FlightId flight = interpret::kNoFlight;  ///< none once it has ended
    bool has_started = false;
    bool is_fixed = false;
    std::uint64_t visit = 0;
    double weight = 1;
    double rate = 0;
    double left = 0;  ///< at `since`
    Time since = 0;
    Time due = 0;  ///< when it starts, or would end at this rate
    boost::container::small_vector<Index, 4> resources;
  };

  /// A link or a node's ports, while flows use it.
  struct Resource {
    std::size_t id = 0;
    std::uint32_t unfixed = 0;
    bool is_port = false;
    bool is_changed = false;
    bool can_limit = false;  ///< ports cannot while there is one for each flow
    std::uint64_t visit = 0;
    double spare = 0;
    double weight = 0;  ///< of the flows that are not fixed yet
    boost::container::small_vector<Index, 6> flows;
  };

  void inject(FlightId id) override;
  void start(Index index);
  void use(Index flow, std::size_t id, bool is_port);
  void end(Index index, std::vector<Delivery>& deliveries);
  void note_change(Index index);

  [[nodiscard]] bool has_changes() const { return !changed_.empty() || !ended_.empty(); }

  template <typename Visit>
  void for_each_flow(const std::vector<Index>& flows, Visit visit);
  void share_anew();
  void drop_ended_flows();
  void gather_from(Index seed);
  void fill();
  void set_rate(Flow& flow, double rate);
  void schedule_first_ends();

  interpret::Pool<Flow> flows_;
  std::vector<Index> ended_;     ///< still listed by their resources
  std::vector<bool> has_ended_;  ///< by flow; a visit to each flow of a resource would miss the cache
  interpret::Pool<Resource> resources_;
  ZeroedArray<Index> resource_of_id_;  ///< the links, then each node's injection and ejection; 0 if unused
  std::vector<Index> changed_;
  std::vector<LinkId> route_;

  // While rates are worked out.
  std::uint64_t visit_ = 0;
  std::vector<Index> seeds_;
  std::vector<Index> connected_;
  std::vector<std::pair<double, Index>> bottlenecks_;  ///< a heap
};

}  // namespace parlance::network
