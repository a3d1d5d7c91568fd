#include "runtime/transport/sockets/coordinator.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "runtime/values/packing.h"

namespace parlance::transport::sockets {
namespace {

std::string verdict(const std::string& cause) { return values::pack(static_cast<Int>(Topic::kVerdict)) + cause; }

}  // namespace

Coordinator::Coordinator(Switchboard& switchboard, Int tasks)
    : switchboard_(switchboard), members_(static_cast<std::size_t>(tasks)) {}

void Coordinator::admit(Descriptor socket) {
  switchboard_.attach(std::move(socket), {[this](auto line, auto message) { on_message(line, message); },
                                          [this](auto line, const auto& why) { on_close(line, why); }});
}

std::string Coordinator::name_of(std::size_t rank) const {
  return "task " + std::to_string(rank) + " on " + members_[rank].host;
}

void Coordinator::on_message(Switchboard::LineId line, std::string_view message) {
  values::Unpacker fields(message);
  const Int number = fields.number();
  const auto topic = static_cast<Topic>(number);
  const auto sender = ranks_.find(line);
  if (number < 0 || number >= static_cast<Int>(Topic::kVerdict) ||
      (sender == ranks_.end()) != (topic == Topic::kJoin)) {
    throw Error("a control message is damaged");
  }
  if (topic == Topic::kJoin) {
    join(line, fields.rest());
  } else if (topic == Topic::kFailed) {
    end_run(name_of(sender->second) + " failed");
  } else if (topic == Topic::kMissing) {
    const std::size_t missing = static_cast<std::size_t>(fields.number()) % members_.size();
    end_run("lost " + name_of(missing) + " (" + fields.text() + ", as " + name_of(sender->second) + " found)");
  } else {
    ask(sender->second, topic, fields.rest());
  }
}

void Coordinator::on_close(Switchboard::LineId line, const std::string& why) {
  if (const auto member = ranks_.find(line); member != ranks_.end()) {
    end_run("lost " + name_of(member->second) + " (" + why + ")");
  }
}

void Coordinator::join(Switchboard::LineId line, std::string_view request) {
  values::Unpacker fields(request);
  const auto rank = static_cast<std::size_t>(fields.number());
  const auto tasks = static_cast<std::size_t>(fields.number());
  const std::string host = fields.text();
  const std::string likeness = fields.text();
  const std::string newcomer = "task " + std::to_string(rank) + " on " + host;
  std::string objection;
  if (tasks != members_.size() || rank >= tasks) {
    objection = "the tasks disagree on their number: " + newcomer + " has --tasks " + std::to_string(tasks) +
                ", and task 0 has " + std::to_string(members_.size());
  } else if (members_[rank].line) {
    objection = "two tasks have the rank " + std::to_string(rank) + ", on " + members_[rank].host + " and on " + host;
  } else if (likeness != likeness_.value_or(likeness)) {
    objection = newcomer + " runs another program than task 0, or with another --transport";
  }
  if (!objection.empty()) {
    switchboard_.send(line, std::make_shared<const std::string>(verdict(objection)));
    // A job that is complete without it goes on.
    if (ranks_.size() < members_.size()) {
      end_run(objection);
    }
    return;
  }
  likeness_ = likeness;
  members_[rank] = {line, host};
  ranks_[line] = rank;
  ask(rank, Topic::kJoin, rank == 0 ? host : "");
}

void Coordinator::stop_waiting(Int seconds) {
  constexpr std::size_t kMostListed = 8;
  std::string list;
  std::size_t missing = 0;
  for (std::size_t rank = 0; rank < members_.size(); ++rank) {
    if (!members_[rank].line && ++missing <= kMostListed) {
      list += (list.empty() ? "" : ", ") + std::to_string(rank);
    }
  }
  if (missing > 0) {
    end_run((missing == 1 ? "task " : "tasks ") + list +
            (missing > kMostListed ? " and " + std::to_string(missing - kMostListed) + " more" : "") +
            " did not join within " + std::to_string(seconds) + " s (--join-time)");
  }
}

void Coordinator::ask(std::size_t rank, Topic topic, std::string_view question) {
  if (asking_ > 0 && topic != topic_) {
    end_run(name_of(rank) + " is out of step with the others; all tasks must reach each timed loop");
  }
  topic_ = topic;
  members_[rank].question = question;
  if (++asking_ == members_.size() && !is_over_) {
    asking_ = 0;
    answer();
  }
}

void Coordinator::answer() {
  topic_ == Topic::kDeliver ? deliver() : tell_all(values::pack(static_cast<Int>(topic_)) + common_answer());
  is_over_ = topic_ == Topic::kFinish;
}

std::string Coordinator::common_answer() const {
  std::string answer;
  if (topic_ == Topic::kMinimum) {
    Int lowest = std::numeric_limits<Int>::max();
    for (const Member& member : members_) {
      lowest = std::min(lowest, values::Unpacker(member.question).number());
    }
    values::pack_into(answer, lowest);
  } else if (topic_ == Topic::kSum) {
    std::vector<std::uint64_t> sums(members_[0].question.size() / sizeof(Int));
    for (const Member& member : members_) {
      values::Unpacker numbers(member.question);
      std::ranges::for_each(sums, [&](std::uint64_t& sum) { sum += static_cast<std::uint64_t>(numbers.number()); });
    }
    std::ranges::for_each(sums, [&](std::uint64_t sum) { values::pack_into(answer, static_cast<Int>(sum)); });
  } else {
    std::ranges::for_each(members_, [&](const Member& member) { answer += member.question; });
  }
  return answer;
}

void Coordinator::deliver() {
  std::vector<std::string> bags(members_.size(), values::pack(static_cast<Int>(Topic::kDeliver)));
  for (std::size_t sender = 0; sender < members_.size(); ++sender) {
    for (values::Unpacker letters(members_[sender].question); letters.has_more();) {
      std::string& bag = bags[static_cast<std::size_t>(letters.number()) % bags.size()];
      bag += values::pack(static_cast<Int>(sender), letters.text());
    }
  }
  for (std::size_t rank = 0; rank < members_.size(); ++rank) {
    switchboard_.send(*members_[rank].line, std::make_shared<const std::string>(std::move(bags[rank])));
  }
}

// Task 0 hears last, since it may exit when it has.
void Coordinator::tell_all(const std::string& message) {
  const auto shared = std::make_shared<const std::string>(message);
  for (const Member& member : std::views::reverse(members_)) {
    if (member.line) {
      switchboard_.send(*member.line, shared);
    }
  }
}

void Coordinator::end_run(const std::string& cause) {
  if (!std::exchange(is_over_, true)) {
    tell_all(verdict(cause));
  }
}

}  // namespace parlance::transport::sockets
