#pragma once

// The one form in which both planners' plans are printed, with loops written out and all numbers of tasks processors.

#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <string_view>

#include "runtime/plan/task_set.h"
#include "runtime/values/error.h"

namespace parlance::test {

class PlanText {
 public:
  void begin_processor(Int processor) { text_ += "processor " + std::to_string(processor) + "\n"; }

  void add(Int line, std::string_view what, Int amount = 0) {
    text_ += "line " + std::to_string(line) + ": " + std::string(what) + " " + std::to_string(amount) + "\n";
  }

  /// Each planner has its own codes for tags, so they are numbered as they appear.
  void add_transfer(Int line, bool sends, bool asynchronous, Int peer, Int tag, Int size) {
    const std::size_t number = tags_.try_emplace(tag, tags_.size()).first->second;
    add(line,
        std::string(asynchronous ? "starts to " : "") + (sends ? "send to " : "receive from ") + std::to_string(peer) +
            ", tag " + std::to_string(number) + ", bytes",
        size);
  }

  void add_meeting(Int line, std::string what, const plan::TaskSet& members) {
    for (const Int member : members) {
      what += " " + std::to_string(member);
    }
    add(line, what + ", in all", members.size());
  }

  /// Before what an asynchronous operation prints.
  void add_start(Int line, bool asynchronous, NameId name) {
    if (asynchronous) {
      add(line, "is pending under name", name);
    }
  }

  void add_reduction(Int line, Reducing form, Operator op, Element element, Int bytes) {
    add(line,
        "form " + std::to_string(static_cast<int>(form)) + ", operator " + std::to_string(static_cast<int>(op)) +
            ", element " + std::to_string(static_cast<int>(element)) + ", contributes bytes",
        bytes);
  }

  /// `root` is -1 if there is none, and `sizes` are empty if all are `size`.
  void add_blocks(Int line, std::string what, const plan::TaskSet& members, Int root, Int size,
                  std::span<const Int> sizes) {
    for (const Int each : sizes) {
      what += " " + std::to_string(each);
    }
    what += sizes.empty() ? " " + std::to_string(size) + " each" : " in turn";
    add_meeting(line, what + ", root " + std::to_string(root) + ", among", members);
  }

  /// The planners divide a multicast differently, so only the total from each root can be compared.
  void add_multicast_bytes(Int line, Int root, Int bytes) {
    if (bytes > 0) {
      multicast_bytes_[{line, root}] += bytes;
    }
  }

  void end_processor() {
    for (const auto& [key, bytes] : multicast_bytes_) {
      add(key.first, "multicast by " + std::to_string(key.second) + " brings bytes", bytes);
    }
    multicast_bytes_.clear();
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::map<Int, std::size_t> tags_;
  std::map<std::pair<Int, Int>, Int> multicast_bytes_;
};

struct PlanCase {
  Int tasks = 0;
  Int seed = 0;
  Int parameter = 0;  ///< the program has just one
};

/// Reads cases from standard input, and prints each one's plan or refusal, ended by a NUL.
inline int print_plans(const std::function<void(const PlanCase&, PlanText&)>& write) {
  for (PlanCase wanted; std::cin >> wanted.tasks >> wanted.seed >> wanted.parameter;) {
    try {
      PlanText plan;
      write(wanted, plan);
      std::cout << plan.text() << '\0';
    } catch (const Error& error) {
      std::cout << "refused: " << error.what() << '\0';
    }
  }
  return std::cout.flush() ? 0 : 1;
}

}  // namespace parlance::test
