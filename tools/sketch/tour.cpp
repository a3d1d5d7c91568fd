#include "tools/sketch/tour.h"

#include <algorithm>

#include "compiler/ir/walk.h"
#include "runtime/values/error.h"
#include "runtime/values/overloaded.h"

namespace parlance::sketch {
namespace {

/// For each sentence, in units of one task at one statement: a few milliseconds. Then loops stop after one iteration.
constexpr Int kMostWork = 400'000;

constexpr std::size_t kMostArrows = 300'000;
constexpr std::uint64_t kSeed = 1;

std::vector<const ir::Block*> bodies_of(const ir::Statement& statement) {
  return std::visit(Overloaded{
                        [](const ir::If& branch) { return std::vector{&branch.then, &branch.otherwise}; },
                        [](const auto& node) {
                          if constexpr (requires { node.body; }) {
                            return std::vector{&node.body};
                          }
                          return std::vector<const ir::Block*>();
                        },
                    },
                    statement.node);
}

class Tour {
 public:
  Tour(const ir::Program& program, Int tasks, const std::vector<Int>& parameters)
      : files_(values::DataFiles::Reading::kOnce, [](const std::string&) {}),
        scope_(program, tasks, files_),
        selector_(scope_, [](std::size_t) {}),
        random_(kSeed, values::Purpose::kShared, 0),
        active_(plan::TaskSet::all(tasks)),
        is_done_(program.sites.size()) {
    scope_.set_parameters(program, parameters);
    scope_.random = &random_;
  }

  void visit(const ir::Sentence& sentence) {
    work_ = 0;
    was_cut_short_ = false;
    for (const bool takes_every_way : {false, true}) {
      takes_every_way_ = takes_every_way;
      visit(sentence.body);
    }
  }

  std::map<SiteId, Figure> figures() && { return std::move(figures_); }

 private:
  /// Each of these returns whether nothing inside needs another visit.
  bool visit(const ir::Block& block) {
    bool all = true;
    for (const ir::Statement& statement : block) {
      all = visit(statement) && all;
    }
    return all;
  }

  bool visit(const ir::Statement& statement) {
    if (is_done_[statement.site]) {
      return true;
    }
    work_ += scope_.num_tasks() + 16;
    try {
      is_done_[statement.site] =
          std::visit([&](const auto& node) { return this->visit(node, statement); }, statement.node);
    } catch (const Error& error) {
      give_up(statement, error.what());
    }
    return is_done_[statement.site];
  }

  void give_up(const ir::Statement& statement, const std::string& problem) {
    is_done_[statement.site] = true;
    const std::vector<const ir::Block*> bodies = bodies_of(statement);
    if (bodies.empty() && !(takes_every_way_ && figures_.contains(statement.site))) {
      figures_[statement.site] = {.is_reached = is_reached(), .problem = problem};
    }
    for (const ir::Block* body : bodies) {
      for (const ir::Statement& inner : *body) {
        if (!is_done_[inner.site]) {
          give_up(inner, problem);
        }
      }
    }
  }

  /// Or may be, in an iteration that was not looked at.
  [[nodiscard]] bool is_reached() const { return !takes_every_way_ || was_cut_short_; }

  bool has_time_for_more() {
    was_cut_short_ = was_cut_short_ || (!takes_every_way_ && work_ > kMostWork);
    return !takes_every_way_ && work_ <= kMostWork;
  }

  bool draw(const ir::Statement& statement) {
    if (takes_every_way_ && figures_.contains(statement.site)) {
      return true;
    }
    Figure figure = figure_of(statement, scope_, selector_, active_);
    arrows_ += figure.arrows.size();
    if (arrows_ > kMostArrows) {
      throw Error("there are too many messages to draw, more than " + std::to_string(kMostArrows) +
                  "; try fewer tasks");
    }
    figure.is_reached = is_reached();
    const bool does_something = figure.does_something;
    if (does_something || !figures_.contains(statement.site)) {
      figures_[statement.site] = std::move(figure);
    }
    return does_something;
  }

  template <typename Node>
  bool visit(const Node& node, const ir::Statement& statement) {
    if constexpr (requires { node.body; }) {
      return visit(node.body);
    } else {
      return draw(statement);
    }
  }

  /// Later statements may ask where a task is, so this is done each time.
  bool visit(const ir::Assign& assign, const ir::Statement& statement) {
    if (!figures_.contains(statement.site)) {
      draw(statement);
    }
    const auto* such = std::get_if<ir::TasksSuchThat>(&assign.tasks.set);
    for (const Int task : such != nullptr ? plan::TaskSet::all(scope_.num_tasks()) : selector_.members(assign.tasks)) {
      scope_.bind(assign.tasks.variable, task);
      if (!takes_every_way_ && (such == nullptr || scope_.holds(such->condition))) {
        scope_.mapping.assign(
            task, assign.processor ? scope_.integer(*assign.processor) : random_.uniform(0, scope_.num_tasks()));
      }
    }
    ++assignments_;
    return false;
  }

  bool visit_for(const plan::TaskSet& tasks, const ir::Block& block) {
    if (tasks.empty() && !takes_every_way_) {
      return std::ranges::all_of(block, [&](const ir::Statement& statement) { return is_done_[statement.site]; });
    }
    const plan::TaskSet earlier = std::exchange(active_, tasks.empty() ? active_ : tasks);
    const bool is_done = visit(block);
    active_ = earlier;
    return is_done;
  }

  bool visit(const ir::If& branch, const ir::Statement& /*statement*/) {
    const plan::TaskSet takers = ir::Uses(branch.condition).my_task
                                     ? selector_.scan(branch.condition, std::nullopt, active_)
                                 : scope_.holds(branch.condition) ? active_
                                                                  : plan::TaskSet();
    plan::TaskSet others;
    for (const Int task : active_) {
      if (!takers.contains(task)) {
        others.append(task);
      }
    }
    const bool is_done = visit_for(takers, branch.then);
    return visit_for(others, branch.otherwise) && is_done;
  }

  bool visit(const ir::Let& let, const ir::Statement& /*statement*/) {
    for (const ir::Binding& binding : let.bindings) {
      std::visit(Overloaded{
                     [&](const ir::Expression& value) { scope_.bind(binding.variable, scope_.integer(value)); },
                     [&](const ir::Tasks& tasks) { selector_.group(binding.variable) = selector_.members(tasks); },
                     [&](const ir::RandomTask& random) {
                       const Int low = scope_.integer(random.low, 0);
                       const Int high = scope_.integer(random.high, scope_.num_tasks());
                       const Int excluded = scope_.integer(random.excluded, -1);
                       scope_.bind(binding.variable, random_.task(scope_.num_tasks(), low, high, excluded));
                     },
                 },
                 binding.value);
    }
    return visit(let.body);
  }

  bool visit(const ir::ForEach& loop, const ir::Statement& /*statement*/) {
    values::Ranges each;
    scope_.fill(loop.ranges, each);
    if (takes_every_way_ && !(each.begin() != each.end())) {
      throw Error("the list of the loop around it is empty");
    }
    bool is_first = true;
    for (const Int value : each) {
      if (!std::exchange(is_first, false) && !has_time_for_more()) {
        break;
      }
      scope_.bind(loop.variable, value);
      if (visit(loop.body)) {
        return true;
      }
    }
    return false;
  }

  /// Only assignments and random numbers can make one iteration differ from another.
  bool visit(const ir::Repeat& loop, const ir::Statement& /*statement*/) {
    for (const Int count : {scope_.integer(loop.warmups, 0), takes_every_way_ ? 1 : scope_.integer(loop.count)}) {
      for (Int left = count; left > 0; --left) {
        const std::pair before(assignments_, random_.draws());
        if (visit(loop.body)) {
          return true;
        }
        if (left > 1 && (before == std::pair(assignments_, random_.draws()) || !has_time_for_more())) {
          break;
        }
      }
    }
    return false;
  }

  values::DataFiles files_;
  interpret::Scope scope_;
  interpret::Selector selector_;
  values::RandomStream random_;
  plan::TaskSet active_;
  std::vector<bool> is_done_;  ///< by site
  std::map<SiteId, Figure> figures_;
  bool takes_every_way_ = false;
  bool was_cut_short_ = false;
  Int work_ = 0;
  Int assignments_ = 0;
  std::size_t arrows_ = 0;
};

}  // namespace

std::map<SiteId, Figure> tour(const ir::Program& program, Int tasks, const std::vector<Int>& parameters) {
  Tour tour(program, tasks, parameters);
  for (const ir::Sentence& sentence : program.sentences) {
    tour.visit(sentence);
  }
  return std::move(tour).figures();
}

}  // namespace parlance::sketch
