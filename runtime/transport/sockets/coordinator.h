#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/transport/sockets/switchboard.h"

namespace parlance::transport::sockets {

/// The first number of a control message. Those up to kFinish are asked by all tasks, and answered once all have.
enum class Topic : std::uint8_t {
  kJoin,  ///< rank, size, host, what must be alike in all tasks; all get the host of task 0
  kBarrier,
  kMinimum,    ///< a number
  kSum,        ///< numbers
  kJoinTexts,  ///< bytes; all get everybody's, in the order of the tasks
  kDeliver,    ///< pairs of a task and a text; each gets those for it, with their senders
  kFinish,
  kFailed,   ///< the sender has met a run error
  kMissing,  ///< a task whose connection to the sender broke, and why
  kVerdict,  ///< to all: why the run ends
};

/// Lives in task 0, on the switchboard's thread. It answers what the tasks ask together, and decides whom to blame:
/// the first loss that it hears of, since the others follow from that.
class Coordinator {
 public:
  Coordinator(Switchboard& switchboard, Int tasks);

  void admit(Descriptor socket);

  /// Ends the run, unless all have joined by now.
  void stop_waiting(Int seconds);

 private:
  struct Member {
    std::optional<Switchboard::LineId> line;
    std::string host;
    std::string question;
  };

  void on_message(Switchboard::LineId line, std::string_view message);
  void on_close(Switchboard::LineId line, const std::string& why);
  void join(Switchboard::LineId line, std::string_view request);
  void ask(std::size_t rank, Topic topic, std::string_view question);
  void answer();
  [[nodiscard]] std::string common_answer() const;
  void deliver();
  void tell_all(const std::string& message);
  void end_run(const std::string& cause);
  [[nodiscard]] std::string name_of(std::size_t rank) const;

  Switchboard& switchboard_;
  std::vector<Member> members_;
  std::map<Switchboard::LineId, std::size_t> ranks_;
  std::optional<std::string> likeness_;
  Topic topic_ = Topic::kJoin;
  std::size_t asking_ = 0;
  bool is_over_ = false;
};

}  // namespace parlance::transport::sockets
