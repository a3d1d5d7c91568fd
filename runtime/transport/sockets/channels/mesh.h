#pragma once

#include <map>
#include <vector>

#include "runtime/execute/pending_collectives.h"
#include "runtime/transport/sockets/channels/bare_channel.h"
#include "runtime/transport/sockets/channels/own_mail.h"
#include "runtime/transport/sockets/settings.h"

namespace parlance::transport::sockets {

/// All of a task's channels, which advance together whenever it waits.
///
/// At first a wait attends only to the channels that have requests. If nothing moves for a while, a peer may be stuck
/// on a message that this task has not asked for yet, so it takes in whatever arrives on any channel. If
/// it finds something, the next waits do so from the start, or a loop would stall in each iteration.
template <typename Link>
class Mesh {
 public:
  Mesh(std::int32_t rank, Int tasks, std::map<std::int32_t, Connection<Link>> connections, typename Link::Poller poller,
       Waiting waiting);

  // As a BareChannel's, where there is one. Each return from a function after a system call is mispredicted, so a
  // blocking operation goes no deeper than this if it can help it.
  bool send_at_once(std::int32_t peer, std::byte*& data, Int& size) {
    BareChannel<Link>* const channel = bare_[static_cast<std::size_t>(peer)];
    return channel != nullptr && channel->send_at_once(data, size);
  }

  bool receive_at_once(std::int32_t peer, std::byte*& data, Int& size) {
    BareChannel<Link>* const channel = bare_[static_cast<std::size_t>(peer)];
    if (channel == nullptr || wary_waits_ > 0 || (!busy_.empty() && !drop_idle_channels())) {
      return false;
    }
    return waiting_ == Waiting::kSpin ? channel->receive_at_once(data, size, Reading::kWanted, Link::kTriesOfSpinner)
                                      : channel->receive_at_once(data, size, Reading::kPatient, 1);
  }

  void send(std::int32_t peer, Request& request) {
    Channel<Link>* const channel = channel_to(peer);
    channel != nullptr ? channel->send(request) : own_mail_.send(request);
    list(channel);
  }

  void receive(std::int32_t peer, Request& request) {
    Channel<Link>* const channel = channel_to(peer);
    channel != nullptr ? channel->receive(request) : own_mail_.receive(request);
    list(channel);
  }

  /// From now on every wait also advances these.
  void set_background(execute::PendingCollectives& collectives) { background_ = &collectives; }

  /// Moves pending collectives as far as they go without waiting.
  void nudge() {
    if (background_ != nullptr && background_->is_busy()) [[unlikely]] {
      poll_for_background();
    }
  }

  /// Returns when the requests that share this counter are finished.
  void complete(const Int& unfinished) {
    nudge();
    if (unfinished != 0) {
      waiting_ == Waiting::kSpin ? spin_until(unfinished) : sleep_until(unfinished);
    }
  }

  /// Keeps every channel moving until the descriptor can be read.
  void serve_until_readable(int descriptor);

  /// Returns about when all peers have called it.
  void align_with_peers();

  [[nodiscard]] std::size_t peer_count() const { return peers_.size(); }
  [[nodiscard]] std::size_t framed_count() const;

  /// Waits that found an early message only after their patience had run out.
  [[nodiscard]] Int stalls() const { return stalls_; }

 private:
  enum class Attention : std::uint8_t { kRequests, kEverything };

  /// Null for this task itself.
  Channel<Link>* channel_to(std::int32_t peer) {
    Channel<Link>* const channel = channels_[static_cast<std::size_t>(peer)].get();
    if (channel == nullptr && peer != rank_) [[unlikely]] {
      refuse_peer(peer);
    }
    return channel;
  }

  void list(Channel<Link>* channel) {
    if (channel != nullptr && !channel->is_listed && (channel->wants_to_read() || channel->wants_to_write())) {
      channel->is_listed = true;
      busy_.push_back(channel);
    }
  }

  /// Must follow all reading and writing, or a task could sleep while a pending collective has a step to take.
  bool advance_background() { return background_ != nullptr && background_->advance(); }

  void poll_for_background();
  bool try_busy_channels();
  Attention begin_wait();
  void end_wait(bool has_lost_patience);
  void spin_until(const Int& unfinished);
  void sleep_until(const Int& unfinished);
  /// Returns whether none is left.
  bool drop_idle_channels();
  void require_work();
  [[nodiscard]] bool is_writing() const;
  bool poll_channels(Attention attention, int milliseconds, int descriptor = -1);
  [[noreturn]] static void refuse_peer(std::int32_t peer);

  std::int32_t rank_;
  Waiting waiting_;
  execute::PendingCollectives* background_ = nullptr;
  std::vector<std::int32_t> peers_;
  std::vector<std::unique_ptr<Channel<Link>>> channels_;  ///< by task
  std::vector<BareChannel<Link>*> bare_;                  ///< the same, where they are bare
  std::vector<Channel<Link>*> all_;
  std::vector<Channel<Link>*> busy_;  ///< at least those that have something to do
  typename Link::Poller poller_;
  std::vector<Request> alignment_;
  bool has_taken_early_ = false;
  Int wary_waits_ = 0;
  Int wariness_ = 0;  ///< what `wary_waits_` started from
  Int wary_since_ns_ = 0;
  Int wary_until_ns_ = 0;
  Int stalls_ = 0;
  OwnMail own_mail_;
};

}  // namespace parlance::transport::sockets
