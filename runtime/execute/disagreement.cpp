#include "runtime/execute/disagreement.h"

#include <algorithm>
#include <array>
#include <map>

#include "runtime/plan/collective_text.h"
#include "runtime/plan/hashing.h"
#include "runtime/values/packing.h"

namespace parlance::execute {
namespace {

using plan::CallDigest;
using plan::TaskSet;

/// One member's terms of sums that come to nothing over a group whose members agree.
struct Terms {
  std::array<std::uint64_t, 3> values{};

  void add(const Terms& other) { std::ranges::transform(values, other.values, values.begin(), std::plus()); }

  [[nodiscard]] bool cancel() const {
    return values[0] == 0 && ((__uint128_t{values[1]} << 32) + values[2]) % CallDigest::kPrime == 0;
  }
};

Int member_after(Int member, const TaskSet& group) {
  const auto intervals = group.intervals();
  const auto next = std::ranges::upper_bound(intervals, member + 1, {}, &TaskSet::Interval::end);
  return next == intervals.end() ? group.lowest() : std::max(next->begin, member + 1);
}

/// Each member adds its digest under its own number, and takes it away under that of the next member around a ring.
/// The balance comes in halves, whose sums cannot wrap.
Terms terms_of(const CallDigest& digest, const TaskSet& group, Int member) {
  if (digest.calls == 0) {
    return {};
  }
  const std::uint64_t hash = plan::hash_of(plan::hash_of(group), digest.common, digest.calls);
  return {{plan::hash_of(hash, member) - plan::hash_of(hash, member_after(member, group)), digest.balance >> 32,
           digest.balance & 0xFFFF'FFFF}};
}

bool all_agree(Transport& transport, Terms terms) {
  transport.sum(terms.values);
  return terms.cancel();
}

struct GroupTerms {
  std::uint64_t identity = 0;
  Terms terms;
};

/// The first such group of the lowest processor that has one.
std::uint64_t find_group(Transport& transport, const std::vector<GroupTerms>& own) {
  std::vector<GroupTerms> all;
  for (const std::string& list : transport.gather_at_first(values::pack(own))) {
    std::ranges::copy(values::Unpacker(list).list<GroupTerms>(), std::back_inserter(all));
  }
  std::map<std::uint64_t, Terms> totals;
  for (const GroupTerms& group : all) {
    totals[group.identity].add(group.terms);
  }
  const auto found = std::ranges::find_if(all, [&](const GroupTerms& one) { return !totals[one.identity].cancel(); });
  return std::stoull(transport.broadcast(std::to_string(found == all.end() ? 0 : found->identity), 0));
}

/// `calls` has the line and the text of each processor's call, or nothing.
std::string explain(const std::vector<std::string>& calls, const TaskSet& group, Int speaker, const std::string& noun) {
  const auto text_of = [&](Int member) {
    const std::string& call = calls[static_cast<std::size_t>(member)];
    return call.substr(std::min(call.size(), call.find(' ') + 1));
  };
  const std::string opening = "the members cannot agree on this collective: among " + plan::group_text(group, noun) +
                              ", " + noun + " " + std::to_string(speaker) + " comes to " + text_of(speaker);
  const std::string cure =
      "; all members must make the same calls in the same order, so keep MY TASK and random numbers out of a "
      "collective and of the loops and conditions around it";
  std::optional<Int> other;
  for (const Int member : group) {
    if (!other && text_of(member) != text_of(speaker)) {
      other = member;
    }
  }
  if (!other) {
    return opening + ", but they differ on who gives or gets how much" + cure;
  }
  const std::string& call = calls[static_cast<std::size_t>(*other)];
  return opening + " where " + noun + " " + std::to_string(*other) +
         (call.empty() ? " has no more"
                       : " comes to " + text_of(*other) + " on line " + call.substr(0, call.find(' '))) +
         cure;
}

}  // namespace

std::optional<ErrorAt> find_disagreement(Transport& transport, const Program& program, const plan::Needs& needs,
                                         const plan::Ledger& ledger, const Transcriber& transcribe) {
  const Int me = transport.processor();
  std::vector<GroupTerms> own;
  Terms total;
  for (const auto& [id, digest] : ledger.digests()) {
    own.push_back({plan::hash_of(needs.groups[id]), terms_of(digest, needs.groups[id], me)});
    total.add(own.back().terms);
  }
  if (all_agree(transport, total)) {
    return std::nullopt;
  }

  const std::uint64_t identity = find_group(transport, own);
  const auto known = std::ranges::find(needs.groups, identity, [](const TaskSet& set) { return plan::hash_of(set); });
  const TaskSet group = known != needs.groups.end() ? *known : TaskSet();
  const plan::Ledger* transcript =
      group.empty() ? nullptr : &transcribe(static_cast<plan::GroupId>(known - needs.groups.begin()));

  // The most calls on which they agree.
  Int agreed = 0;
  for (Int bit = Int{1} << 62; bit > 0; bit /= 2) {
    const CallDigest digest = transcript != nullptr ? transcript->digest_of_first(agreed + bit) : CallDigest();
    agreed += all_agree(transport, terms_of(digest, group, me)) ? bit : 0;
  }

  const auto call = transcript != nullptr ? transcript->call(agreed) : std::nullopt;
  const std::vector<std::string> calls =
      transport.gather(call ? std::to_string(program.sites[call->site].line) + " " + std::string(call->text) : "");
  if (!call || std::ranges::find_if_not(calls, &std::string::empty) - calls.begin() != me) {
    return std::nullopt;
  }
  return ErrorAt(call->site, explain(calls, group, me, needs.reassigns ? "processor" : "task"));
}

}  // namespace parlance::execute
