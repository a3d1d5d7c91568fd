#include "backends/network/models/models.h"

#include "backends/network/models/booking.h"
#include "backends/network/models/fluid.h"
#include "backends/network/models/lockstep.h"

namespace parlance::network {

std::unique_ptr<interpret::Network> make_network(const Machine& machine, Model model, Int tasks,
                                                 const collectives::Choices& choices) {
  if (machine.figures.lockstep) {
    return std::make_unique<LockstepNetwork>(machine, tasks, choices);
  }
  if (model == Model::kMaxMin) {
    return std::make_unique<FluidNetwork>(machine, tasks, choices);
  }
  return std::make_unique<BookingNetwork>(machine, tasks, choices, model == Model::kWormhole);
}

}  // namespace parlance::network
