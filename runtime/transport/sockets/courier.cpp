#include "runtime/transport/sockets/courier.h"

#include "runtime/execute/dispatch.h"
#include "runtime/transport/sockets/channels/wire.h"
#include "runtime/transport/sockets/socket_link.h"

namespace parlance::transport::sockets {
namespace {

template <typename Link>
class CourierOn final : public Courier {
 public:
  CourierOn(const Task& task, std::map<std::int32_t, Connection<Link>> connections, typename Link::Poller poller)
      : mesh_(task.rank, task.tasks, std::move(connections), std::move(poller), task.waiting),
        wire_(mesh_, task.most_pending, task.collectives) {}

  void run(execute::Processor& processor, execute::Instruction* code) override {
    try {
      execute::dispatch(wire_, processor, code);
    } catch (const SizesDiffer& mismatch) {
      if (mismatch.receive->tag >= 0) {
        const std::optional<std::size_t> slot = wire_.slot_of(*mismatch.receive);
        processor.check_size(slot ? processor.pending()[*slot] : *processor.progress().instruction.load(),
                             mismatch.size_sent);
      }
      throw Error("the members disagree on this collective: " + processor.ending().noun() + " " +
                  std::to_string(mismatch.sender) + " sent " + std::to_string(mismatch.size_sent) + " bytes where " +
                  std::to_string(mismatch.receive->size) + " were due");
    }
  }

  void serve_until_readable(int descriptor) override { mesh_.serve_until_readable(descriptor); }
  void align_with_peers() override { mesh_.align_with_peers(); }
  [[nodiscard]] Tally tally() const override { return {mesh_.peer_count(), mesh_.framed_count(), mesh_.stalls()}; }

 private:
  Mesh<Link> mesh_;
  Wire<Link> wire_;
};

}  // namespace

std::unique_ptr<Courier> make_courier(const Courier::Task& task, std::map<std::int32_t, PeerSocket> sockets) {
  std::map<std::int32_t, Connection<SocketLink>> connections;
  for (auto& [peer, connection] : sockets) {
    connections.emplace(peer,
                        Connection<SocketLink>{SocketLink(std::move(connection.socket), peer), connection.is_bare});
  }
  return std::make_unique<CourierOn<SocketLink>>(task, std::move(connections), SocketLink::Poller(sockets.size()));
}

std::unique_ptr<Courier> make_courier(const Courier::Task& task, shm::Sharing sharing) {
  shm::RingLink::Poller poller(sharing.by_peer.size(), sharing.self);
  return std::make_unique<CourierOn<shm::RingLink>>(task, std::move(sharing.by_peer), std::move(poller));
}

}  // namespace parlance::transport::sockets
