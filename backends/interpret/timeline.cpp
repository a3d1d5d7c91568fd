#include "backends/interpret/timeline.h"

#include <algorithm>
#include <utility>

namespace parlance::interpret {

std::size_t Timeline::Hash::operator()(const Key& key) const {
  std::uint64_t hash = 0;
  for (const Int part : key) {
    hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(part);
  }
  return hash;
}

Timeline::Timeline(Setup& setup, Observer& observer)
    : observer_(observer), posted_(static_cast<std::size_t>(setup.tasks)) {
  setup.listener = this;
  setup.message_listener = this;
}

void Timeline::on_event(const Event& event) {
  if (event.kind == EventKind::kSend || event.kind == EventKind::kReceive) {
    on_transfer(event);
  } else if (event.kind == EventKind::kAwait) {
    on_await(event);
  } else if (event.kind == EventKind::kMulticast && !event.is_expanded) {
    on_multicast(event);
  } else {
    const Int collective = event.members != nullptr ? join(event, *event.members) : kNoNumber;
    note_if_pending(event, collective);
    observer_.on_activity({.event = event, .collective = collective});
  }
}

/// The k-th send of a channel and its k-th receive are one message.
Message& Timeline::add_end(const Event& event, bool sends, Int peer, Int tag) {
  const Key channel{sends ? event.processor : peer, sends ? peer : event.processor, tag};
  const auto [unpaired, is_new] = unpaired_.try_emplace(channel, Unpaired{sends, messages_, messages_});
  Int number = messages_;
  if (is_new || unpaired->second.are_sends == sends) {
    open_[number].message = {
        .number = messages_++, .sender = channel[0], .receiver = channel[1], .size = event.amount, .tag = event.tag};
    open_[std::exchange(unpaired->second.last, number)].next_in_channel = number;
  } else if (number = unpaired->second.first; number == unpaired->second.last) {
    unpaired_.erase(unpaired);
  } else {
    unpaired->second.first = open_[number].next_in_channel;
  }
  Message& message = open_[number].message;
  const std::optional<Time> returned = event.completed ? std::optional(event.done) : std::nullopt;
  std::optional<Message::End>& end = sends ? message.send : message.receive;
  end = {event.site, event.asynchronous, event.posted, returned, event.asynchronous ? std::nullopt : returned};
  message.size = sends ? event.amount : message.size;
  return message;
}

void Timeline::on_transfer(const Event& event) {
  const bool sends = event.kind == EventKind::kSend;
  Message& message = add_end(event, sends, event.peer, event.tag);
  // A passage comes before its send's event or after it, as the model pleases.
  if (const Key dispatch{event.processor, event.sequence, 0}; sends) {
    if (const auto passage = without_event_.extract(dispatch)) {
      message.departure = passage.mapped().ready;
      message.arrival = passage.mapped().arrival;
    } else {
      without_passage_[dispatch] = message.number;
    }
  }
  if (event.asynchronous) {
    posted_[static_cast<std::size_t>(event.processor)].push_back(
        {{message.number, sends, event.peer, event.amount, event.tag, event.name}});
  }
  observer_.on_activity({.event = event, .message = message.number});
  pass_on_if_whole(message);
}

void Timeline::on_message(const Passage& passage) {
  const Key dispatch{passage.sender, passage.sequence, 0};
  if (passage.is_in_collective) {
    observer_.on_message(
        {.number = messages_++,
         .kind = Message::Kind::kInCollective,
         .sender = passage.sender,
         .receiver = passage.receiver,
         .size = passage.size,
         .send = Message::End{passage.site, false, passage.ready, passage.ready, passage.ready},
         .receive = Message::End{passage.site, false, passage.arrival, passage.arrival, passage.arrival},
         .departure = passage.ready,
         .arrival = passage.arrival});
  } else if (const auto number = without_passage_.extract(dispatch)) {
    Message& message = open_[number.mapped()].message;
    message.departure = passage.ready;
    message.arrival = passage.arrival;
  } else {
    without_event_[dispatch] = passage;
  }
}

void Timeline::note_if_pending(const Event& event, Int collective, std::vector<Int> messages) {
  if (event.asynchronous) {
    posted_[static_cast<std::size_t>(event.processor)].push_back({{.sends = event.peer == event.processor,
                                                                   .peer = event.peer,
                                                                   .size = event.amount,
                                                                   .name = event.name,
                                                                   .collective = collective},
                                                                  std::move(messages)});
  }
}

void Timeline::on_await(const Event& event) {
  std::vector<Posted>& posted = posted_[static_cast<std::size_t>(event.processor)];
  const auto stays = [&](const Posted& each) { return each.request.name != event.name; };
  const auto covered =
      event.name == kUnnamed ? std::ranges::subrange(posted) : std::ranges::stable_partition(posted, stays);
  auto completion = completions_.begin();
  for (Posted& each : covered) {
    if (each.request.collective != kNoNumber && completion != completions_.end()) {
      each.request.finished = completion++->finished;
    }
    covered_.push_back(each.request);
  }
  observer_.on_activity({.event = event, .requests = covered_});
  if (event.completed) {
    std::ranges::for_each(covered, [&](const Posted& each) { complete(each, event.done); });
  }
  posted.erase(covered.begin(), covered.end());
  covered_.clear();
  completions_.clear();
}

void Timeline::complete(const Posted& posted, Time done) {
  const bool is_message = posted.request.message != kNoNumber;
  for (const Int number : is_message ? std::span(&posted.request.message, 1) : std::span(posted.messages)) {
    Message& message = open_[number].message;
    (posted.request.sends ? message.send : message.receive)->completed = done;
    if (posted.request.finished && !posted.request.sends) {
      message.arrival = posted.request.finished;
    }
    pass_on_if_whole(message);
  }
}

// Unless it says who its members are, the root's event comes first, and lends its number to the targets'.
void Timeline::on_multicast(const Event& event) {
  const bool is_root = event.peer == event.processor;
  const Int tag = -1 - Int{event.site};
  Int collective = event.held_with != nullptr ? join(event, *event.held_with) : is_root ? collectives_++ : kNoNumber;
  std::vector<Message*> messages;
  for (const Int peer : is_root ? *event.members : plan::TaskSet::only(event.peer, event.peer + 1)) {
    if (peer == event.processor) {
      continue;
    }
    Message& message = *messages.emplace_back(&add_end(event, is_root, peer, tag));
    message.kind = Message::Kind::kMulticast;
    Int& shared = open_[message.number].collective;
    collective = shared = collective != kNoNumber ? collective : shared;
    if (is_root) {
      message.departure = event.posted;
    } else if (event.completed && !event.asynchronous) {
      message.arrival = event.done;
    }
  }
  std::vector<Int> numbers(messages.size());
  std::ranges::transform(messages, numbers.begin(), &Message::number);
  note_if_pending(event, collective, std::move(numbers));
  observer_.on_activity({.event = event, .collective = collective});
  std::ranges::for_each(messages, [this](const Message* message) { pass_on_if_whole(*message); });
}

Int Timeline::join(const Event& event, const plan::TaskSet& members) {
  const auto entry = executions_.try_emplace({event.site, event.peer, event.kind, members}).first;
  Executions& executions = entry->second;
  const auto index = static_cast<std::size_t>(
      executions.joined.try_emplace(event.processor, executions.closed).first->second++ - executions.closed);
  if (index == executions.open.size()) {
    executions.open.emplace_back(collectives_++, members.size());
  }
  const Int number = executions.open[index].first;
  if (--executions.open[index].second == 0) {
    executions.open.pop_front();
    ++executions.closed;
  }
  if (executions.open.empty()) {
    executions_.erase(entry);
  }
  return number;
}

void Timeline::pass_on_if_whole(const Message& message) {
  if (message.send && message.send->completed && message.receive && message.receive->completed) {
    observer_.on_message(message);
    open_.erase(Int{message.number});
  }
}

void Timeline::finish() {
  std::vector<const Message*> unfinished;
  unfinished.reserve(open_.size());
  for (const auto& entry : open_) {
    unfinished.push_back(&entry.second.message);
  }
  std::ranges::sort(unfinished, {}, &Message::number);
  std::ranges::for_each(unfinished, [this](const Message* message) { observer_.on_message(*message); });
  open_.clear();
}

}  // namespace parlance::interpret
