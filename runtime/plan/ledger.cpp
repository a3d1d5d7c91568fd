#include "runtime/plan/ledger.h"

#include <algorithm>
#include <iterator>

#include "runtime/plan/collective_text.h"
#include "runtime/plan/hashing.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/overloaded.h"

namespace parlance::plan {
namespace {

constexpr std::uint64_t kPrime = CallDigest::kPrime;
constexpr std::uint64_t kPoint = 0x1234'5B87'93CC'9E2D;

std::uint64_t times(std::uint64_t x, std::uint64_t y) {
  const __uint128_t product = __uint128_t{x} * y;
  return (static_cast<std::uint64_t>(product >> 61) + (static_cast<std::uint64_t>(product) & kPrime)) % kPrime;
}

CallDigest one_call(std::uint64_t hash, std::uint64_t balance = 0) { return {hash % kPrime, balance, kPoint, 1}; }

std::uint64_t series_of(const std::optional<Proof>& proof) { return proof ? proof->series : 0; }

/// Buffers, touching and names are each member's own business.
std::uint64_t hash_of_call(const Collective& collective) {
  const std::uint64_t details = std::visit(
      Overloaded{
          [](const Barrier&) { return hash_of(0); }, [](const Broadcast& one) { return hash_of(one.root, one.size); },
          [](const Exchange& one) { return hash_of(one.uniform ? one.sent[0].size : -1); },
          [](const Combine& one) {
            return hash_of(one.root, one.element, one.count, one.form, one.op, series_of(one.proof));
          },
          [](const Distribute& one) { return hash_of(one.root, one.element, one.count, one.op, series_of(one.proof)); },
          [](const Blocks& one) {
            std::uint64_t hash = hash_of(one.scatters, one.root, one.sizes.empty() ? one.size : -1);
            for (const Int size : one.sizes) {
              hash = hash_of(hash, size);
            }
            return hash;
          }},
      collective.kind);
  return hash_of(collective.kind.index(), collective.asynchronous, details);
}

std::uint64_t balance_of(const Exchange& exchange, const TaskSet& group, Int processor) {
  const std::uint64_t identity = hash_of(group);
  const auto weight = [&](Int sender, Int receiver, Int size) {
    return size == 0 ? 0 : hash_of(identity, sender, receiver, size) % kPrime;
  };
  std::uint64_t balance = 0;
  std::size_t position = 0;
  for (const Int peer : group) {
    balance += weight(processor, peer, exchange.sent[position].size);
    balance = (balance + kPrime - weight(peer, processor, exchange.received[position].size)) % kPrime;
    ++position;
  }
  return balance;
}

}  // namespace

void CallDigest::append(const CallDigest& other) {
  *this = {.common = (common + times(power, other.common)) % kPrime,
           .balance = (balance + times(power, other.balance)) % kPrime,
           .power = times(power, other.power),
           .calls = calls + std::min(other.calls, values::kLargestInt - calls)};
}

CallDigest CallDigest::repeated(Int count) const {
  CallDigest result;
  for (CallDigest doubled = *this; count > 0; count /= 2, doubled.append(doubled)) {
    if (count % 2 == 1) {
      result.append(doubled);
    }
  }
  return result;
}

void Ledger::enter(SiteId site, const Collective& collective) {
  const auto* exchange = std::get_if<Exchange>(&collective.kind);
  const std::uint64_t balance = exchange != nullptr && !exchange->uniform
                                    ? balance_of(*exchange, needs_.groups[collective.group], processor_)
                                    : 0;
  std::string text;
  if (transcribed_ == collective.group) {
    text = call_text(collective, needs_.reassigns ? "processor" : "task") +
           (is_in_open_loop_ ? " inside a timed loop or one with 'until'" : "");
  }
  add(collective.group, one_call(hash_of(hash_of_call(collective), is_in_open_loop_), balance), site, std::move(text));
}

void Ledger::enter_meeting(SiteId site, std::string_view text) {
  std::uint64_t hash = 0;
  for (const char letter : text) {
    hash = hash_of(hash, static_cast<unsigned char>(letter));
  }
  add(0, one_call(hash), site, std::string(text));
}

void Ledger::add(GroupId group, const CallDigest& digest, SiteId site, std::string text) {
  Frame& frame = frames_.back();
  frame.digests[group].append(digest);
  if (transcribed_ == group) {
    frame.transcript.push_back({.once = digest, .call = {site, *texts_.insert(std::move(text)).first}});
  }
}

void Ledger::close(Int count) {
  Frame& inner = frames_.back();
  Frame& outer = frames_[frames_.size() - 2];
  for (const auto& [group, digest] : inner.digests) {
    outer.digests[group].append(count == 1 ? digest : digest.repeated(count));
  }
  if (count == 1) {
    std::ranges::move(inner.transcript, std::back_inserter(outer.transcript));
  } else if (!inner.transcript.empty()) {
    outer.transcript.push_back(
        {.once = inner.digests.at(*transcribed_), .count = count, .body = std::move(inner.transcript)});
  }
  frames_.pop_back();
}

const Ledger::Entry* Ledger::walk(Int calls, CallDigest& digest) const {
  std::span<const Entry> entries = frames_.front().transcript;
  while (!entries.empty()) {
    const Entry& entry = entries.front();
    const Int whole = std::min(entry.count, calls / entry.once.calls);
    digest.append(entry.once.repeated(whole));
    calls -= whole * entry.once.calls;
    if (whole < entry.count && entry.body.empty()) {
      return &entry;
    }
    entries = whole < entry.count ? std::span(entry.body) : entries.subspan(1);
  }
  return nullptr;
}

CallDigest Ledger::digest_of_first(Int calls) const {
  CallDigest digest;
  walk(calls, digest);
  return digest;
}

std::optional<Ledger::Call> Ledger::call(Int index) const {
  CallDigest before;
  const Entry* entry = walk(index, before);
  return entry != nullptr ? std::optional(entry->call) : std::nullopt;
}

}  // namespace parlance::plan
