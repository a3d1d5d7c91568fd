#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "runtime/transport/sockets/channels/frame.h"

namespace parlance::transport::sockets {

/// A send or a receive, from its posting until it is complete.
struct Request {
  std::byte* data = nullptr;
  Int size = 0;
  std::int32_t tag = 0;
  FrameKind frame = FrameKind::kMessage;  ///< the next that it writes
  Int* unfinished = nullptr;              ///< counts the requests that are awaited together; null once finished
  Int offer = 0;
  Request* next = nullptr;

  void finish() { --*std::exchange(unfinished, nullptr); }
};

/// A message that has come before its receive. Its bytes follow it in memory, unless it was only offered.
struct Early {
  struct Free {
    void operator()(Early* early) const { ::operator delete(early); }
  };
  using Owner = std::unique_ptr<Early, Free>;

  static Early* make(std::int32_t tag, Int size, Int offer) {
    return new (::operator new(sizeof(Early) + static_cast<std::size_t>(offer == 0 ? size : 0)))
        Early{tag, size, offer};
  }

  std::byte* bytes() { return reinterpret_cast<std::byte*>(this + 1); }

  std::int32_t tag;
  Int size;
  Int offer;
  Early* next = nullptr;
};

/// First in, first out, through the items' own `next`, so that posting allocates nothing.
template <typename Item>
class Queue {
 public:
  Queue() = default;
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  [[nodiscard]] Item* front() const { return first_; }
  [[nodiscard]] bool empty() const { return first_ == nullptr; }

  void push(Item* item) {
    item->next = nullptr;
    *end_ = item;
    end_ = &item->next;
  }

  /// Null if there is none.
  Item* pop() {
    return take_first([](const Item&) { return true; });
  }

  template <typename Test>
  Item* take_first(Test test) {
    for (Item** link = &first_; *link != nullptr; link = &(*link)->next) {
      if (Item* const item = *link; test(*item)) {
        *link = item->next;
        end_ = item->next == nullptr ? link : end_;
        return item;
      }
    }
    return nullptr;
  }

 private:
  Item* first_ = nullptr;
  Item** end_ = &first_;
};

/// The same for each tag. The runtime's own tags queue apart, so that a collective never searches the program's.
template <typename Item>
class TagQueue {
 public:
  [[nodiscard]] Item* front() const { return lanes_[lanes_[1].empty() ? 0 : 1].front(); }
  [[nodiscard]] bool empty() const { return lanes_[0].empty() && lanes_[1].empty(); }
  void push(Item* item) { lanes_[item->tag < 0].push(item); }
  Item* pop() { return lanes_[lanes_[1].empty() ? 0 : 1].pop(); }

  Item* take(std::int32_t tag) {
    return lanes_[tag < 0].take_first([tag](const Item& item) { return item.tag == tag; });
  }

 private:
  std::array<Queue<Item>, 2> lanes_;
};

/// Owns its items.
class EarlyMessages : public TagQueue<Early> {
 public:
  ~EarlyMessages() {
    while (Early::Owner(pop())) {
    }
  }
};

/// Thrown when a message meets a receive of another size.
struct SizesDiffer {
  const Request* receive;
  std::int32_t sender;
  Int size_sent;
};

/// Thrown when a connection breaks.
struct PeerLost {
  std::int32_t peer;
  std::string why;
};

}  // namespace parlance::transport::sockets
