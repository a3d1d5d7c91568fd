#pragma once

#include "backends/diagram/options.h"
#include "backends/interpret/timeline.h"

namespace parlance::diagram {

class Recording final : public interpret::Observer {
 public:
  Recording(const ir::Compilation& compilation, Int tasks, const DiagramOptions& options);

  void on_activity(const interpret::Activity& activity) override;
  void on_message(const interpret::Message& message) override;
  void on_loop_edge(const interpret::LoopEdge& edge) override;
};

}  // namespace parlance::diagram
