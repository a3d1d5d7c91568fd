// A ping-pong between two processes through shared memory. Prints the one-way microseconds.
//
//   shm_by_hand spin|sleep TRIPS BYTES
//
// Each direction has a mailbox that holds a whole message, right after its counter. The counter rises with each piece,
// so that the two copies overlap. A ping-pong needs no flow control, so there is none.

#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

#include "two_processes.h"

namespace {

constexpr std::size_t kPiece = 16 << 10;
constexpr std::size_t kLine = 64;

class Mailbox {
 public:
  Mailbox(std::size_t bytes, bool spins) : bytes_(bytes), spins_(spins) {
    void* const memory =
        ::mmap(nullptr, kLine + bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    checked(memory == MAP_FAILED ? -1 : 0, "mmap");
    head_ = new (memory) Head{};
    data_ = static_cast<char*>(memory) + (sizeof(Head) + bytes <= kLine ? sizeof(Head) : kLine);
  }

  void send(const char* data) {
    for (std::size_t done = 0; done < bytes_; done += kPiece) {
      std::memcpy(data_ + done, data + done, std::min(kPiece, bytes_ - done));
      if (spins_) {
        head_->pieces.store(++pieces_, std::memory_order_release);
      } else if (head_->pieces = ++pieces_; head_->is_awaited && head_->is_awaited.exchange(false)) {
        ::syscall(SYS_futex, &head_->pieces, FUTEX_WAKE, 1);
      }
    }
  }

  void receive(char* data) {
    for (std::size_t done = 0; done < bytes_; done += kPiece, ++pieces_) {
      while (head_->pieces.load(std::memory_order_acquire) == pieces_) {
        if (!spins_) {
          head_->is_awaited = true;
          ::syscall(SYS_futex, &head_->pieces, FUTEX_WAIT, pieces_, nullptr);
        }
      }
      std::memcpy(data + done, data_ + done, std::min(kPiece, bytes_ - done));
    }
  }

 private:
  struct Head {
    std::atomic<std::uint32_t> pieces;
    std::atomic<bool> is_awaited;
  };

  std::size_t bytes_;
  bool spins_;
  Head* head_;
  char* data_;
  std::uint32_t pieces_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("usage: shm_by_hand spin|sleep TRIPS BYTES\n", stderr);
    return 2;
  }
  const bool spins = std::string_view(argv[1]) == "spin";
  const std::size_t bytes = std::strtoul(argv[3], nullptr, 10);
  std::array mailboxes{Mailbox(bytes, spins), Mailbox(bytes, spins)};
  const std::size_t rank = checked(::fork(), "fork") == 0 ? 1 : 0;
  if (spins) {
    take_own_core(rank);
  }
  const double time = one_way_microseconds(
      rank, std::atoi(argv[2]), bytes, [&](char* data) { mailboxes[1 - rank].send(data); },
      [&](char* data) { mailboxes[rank].receive(data); });
  if (rank == 0) {
    ::wait(nullptr);
    std::printf("%.10g\n", time);
  }
  return 0;
}
