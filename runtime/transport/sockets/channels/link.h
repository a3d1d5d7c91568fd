#pragma once

// A link is a stream of bytes in each direction between this task and one other. Channels and the Mesh are templates
// on it, so that its calls are inlined:
//
//   peer()
//   send(bytes, count), receive(bytes, count, reading)
//       return the bytes that moved, and 0 rather than wait; they may throw PeerLost
//   send(first, count, second, count), receive(first, count, second, count, reading)
//       the same for two buffers, one after the other
//   kTriesOfSpinner     how many receives in a row get nothing in some tens of microseconds
//   kMostTriedInTurn    for more links than this, asking a Poller is quicker than trying each
//
// Its `Poller` waits for several links, in the manner of poll(2):
//
//   ask(index, link, events)                    POLLIN, POLLOUT, both or neither
//   wait(count, milliseconds, descriptor)       for the first `count` indices and a descriptor; -1 is no limit, or none
//   answer(index), is_descriptor_ready()

#include <cstdint>

namespace parlance::transport::sockets {

enum class Reading : std::uint8_t {
  kWanted,      ///< only as far as a request needs, so that the rest is not copied twice
  kPatient,     ///< the same, but sleeps for kPatienceMs if nothing is there
  kEverything,  ///< also what has come before its receive
};

/// The usual tick of the scheduler: a timer that is due before the next tick is costly to set.
inline constexpr int kPatienceMs = 4;

template <typename Link>
struct Connection {
  Link link;
  bool is_bare = false;
};

}  // namespace parlance::transport::sockets
