#pragma once

// The members of a group must make the same collective calls in the same order. Each keeps a digest of its own, which
// does not depend on how its loops were folded, and the digests are compared before the run.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/plan/needs.h"

namespace parlance::plan {

/// A sequence of calls as polynomials modulo a prime, so that the digest of a loop follows from that of its body.
struct CallDigest {
  static constexpr std::uint64_t kPrime = (std::uint64_t{1} << 61) - 1;

  std::uint64_t common = 0;   ///< equal on all members
  std::uint64_t balance = 0;  ///< of blocks that only their two ends know: sent less received, so 0 over all members
  std::uint64_t power = 1;
  Int calls = 0;  ///< stops at the largest Int

  void append(const CallDigest& other);
  [[nodiscard]] CallDigest repeated(Int count) const;
};

class Ledger {
 public:
  struct Call {
    SiteId site = 0;
    std::string_view text;
  };

  Ledger(const Needs& needs, Int processor) : needs_(needs), processor_(processor), frames_(1) {}

  void enter(SiteId site, const Collective& collective);

  /// A place at which the runtime makes all processors meet.
  void enter_meeting(SiteId site, std::string_view text);

  /// While this holds, calls are made as often as the run decides, and so match no call outside such a loop.
  void set_in_open_loop(bool is_inside) { is_in_open_loop_ = is_inside; }

  /// The calls between these two are made `count` times in all.
  void open() { frames_.emplace_back(); }
  void close(Int count);

  [[nodiscard]] const std::map<GroupId, CallDigest>& digests() const { return frames_.front().digests; }

  /// Before planning: keeps each call of that group, for the two functions below.
  void transcribe(GroupId group) { transcribed_ = group; }

  [[nodiscard]] CallDigest digest_of_first(Int calls) const;

  /// Counting from 0. Its text lasts as long as the ledger.
  [[nodiscard]] std::optional<Call> call(Int index) const;

 private:
  /// One call, or a loop.
  struct Entry {
    CallDigest once;
    Int count = 1;
    Call call;
    std::vector<Entry> body;
  };

  struct Frame {
    std::map<GroupId, CallDigest> digests;
    std::vector<Entry> transcript;
  };

  void add(GroupId group, const CallDigest& digest, SiteId site, std::string text);

  /// Appends so many calls to `digest`, and returns the next one.
  const Entry* walk(Int calls, CallDigest& digest) const;

  const Needs& needs_;
  Int processor_;
  std::vector<Frame> frames_;
  bool is_in_open_loop_ = false;
  std::optional<GroupId> transcribed_;
  std::set<std::string> texts_;
};

}  // namespace parlance::plan
