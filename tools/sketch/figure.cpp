#include "tools/sketch/figure.h"

#include <algorithm>

#include "backends/interpret/evaluate/teams.h"

namespace parlance::sketch {
namespace {

class Drawer {
 public:
  Drawer(interpret::Scope& scope, interpret::Selector& selector, const plan::TaskSet& active)
      : scope_(scope), selector_(selector), active_(active) {}

  Figure draw(const ir::Statement& statement) && {
    std::visit([this](const auto& node) { this->draw(node); }, statement.node);
    std::ranges::sort(figure_.tasks);
    std::ranges::sort(figure_.arrows);
    return std::move(figure_);
  }

 private:
  void add_tasks(const plan::TaskSet& tasks) {
    for (const Int task : interpret::common_to(tasks, active_)) {
      figure_.tasks.push_back(task);
    }
  }

  template <typename Node>
  void draw(const Node& node) {
    if constexpr (requires { node.tasks; }) {
      add_tasks(selector_.members(node.tasks));
      figure_.does_something = !figure_.tasks.empty();
    } else {
      figure_.does_something = true;
    }
  }

  void draw(const ir::Transfer& transfer) {
    const bool flips = transfer.receivers_are_outer;
    const ir::Tasks& outer = flips ? transfer.receivers : transfer.senders;
    const plan::TaskSet outer_tasks = selector_.members(outer);
    const bool is_send = transfer.send.has_value();
    plan::TaskSet subject = flips != is_send ? outer_tasks : plan::TaskSet();
    const auto posts = [&](const std::optional<ir::Message>& message, Int task) {
      return message && active_.contains(task) && scope_.integer(message->count) > 0;
    };
    const auto take = [&](std::span<const interpret::Pair> pairs) {
      for (const interpret::Pair& pair : pairs) {
        const auto [sender, receiver] = flips ? Arrow(pair.inner, pair.outer) : Arrow(pair.outer, pair.inner);
        if (flips == is_send) {
          subject.unite(plan::TaskSet::only(pair.inner, scope_.num_tasks()));
        }
        scope_.bind(transfer.senders.variable, sender);
        scope_.bind(transfer.receivers.variable, receiver);
        if (posts(transfer.send, sender) || posts(transfer.receive, receiver)) {
          figure_.arrows.emplace_back(sender, receiver);
        }
      }
    };
    selector_.for_pairs(outer, outer_tasks, flips ? transfer.senders : transfer.receivers, [](double) {}, take);
    add_tasks(subject);
    figure_.does_something = !figure_.arrows.empty();
  }

  void draw(const ir::Multicast& each) { collective(each.senders, &each.receivers, each.group_key, &each.message); }
  void draw(const ir::Gather& each) { collective(each.senders, &each.receivers, each.group_key, &each.message); }
  void draw(const ir::Scatter& each) { collective(each.senders, &each.receivers, each.group_key, &each.message); }
  void draw(const ir::Exchange& each) { collective(each.tasks, nullptr, each.group_key, &each.message); }
  void draw(const ir::Synchronize& each) { collective(each.tasks, nullptr, each.group_key, nullptr); }

  void draw(const ir::Reduce& each) {
    collective(each.contributors, each.receivers ? &*each.receivers : nullptr, each.group_key, nullptr);
  }

  /// Without a message it is a barrier or a reduction, where whatever anybody names is everybody's target.
  void collective(const ir::Tasks& sources, const ir::Tasks* targets, const ir::GroupKey& key,
                  const ir::Message* message) {
    interpret::Team::for_each(scope_, selector_, sources, targets, key, [&](interpret::Team& team) {
      add_tasks(team.sources());
      const plan::TaskSet common = targets != nullptr && message == nullptr ? team.all_targets() : plan::TaskSet();
      plan::TaskSet members = team.sources();
      for (const Int source : interpret::common_to(team.sources(), active_)) {
        const plan::TaskSet& own = targets != nullptr && message != nullptr ? team.targets_of(source) : common;
        if ((targets != nullptr && own.empty()) || (message != nullptr && scope_.integer(message->count) <= 0)) {
          continue;
        }
        figure_.does_something = true;
        members.unite(own);
        for (const Int target : own) {
          if (target != source) {
            figure_.arrows.emplace_back(source, target);
          }
        }
      }
      if (key) {
        std::vector<Int>& group = figure_.groups.emplace_back();
        for (const Int member : members) {
          group.push_back(member);
        }
      }
    });
  }

  interpret::Scope& scope_;
  interpret::Selector& selector_;
  const plan::TaskSet& active_;
  Figure figure_;
};

}  // namespace

Figure figure_of(const ir::Statement& statement, interpret::Scope& scope, interpret::Selector& selector,
                 const plan::TaskSet& active) {
  return Drawer(scope, selector, active).draw(statement);
}

}  // namespace parlance::sketch
