#include "runtime/plan/pending.h"

#include <algorithm>

#include "runtime/plan/buffer_choice.h"
#include "runtime/plan/hashing.h"
#include "runtime/values/error.h"

namespace parlance::plan {

void refuse_more_pending() {
  throw Error("more than " + std::to_string(BufferChoice::kMostPending) +
              " asynchronous operations would be pending at once; await completion sooner");
}

void Pending::check_room_for(Int count) const {
  if (count > BufferChoice::kMostPending - total_) {
    refuse_more_pending();
  }
}

void Pending::post(Kind kind, NameId name, SiteId site) {
  if (name >= by_name_.size()) {
    by_name_.resize(name + 1);
    needs_.most_pending_by_name.resize(std::max(needs_.most_pending_by_name.size(), by_name_.size()));
  }
  Named& named = by_name_[name];
  if (named.total() == 0) {
    named.first_site = site;
    names_.push_back(name);
  }
  ++named.counts[kind];
  needs_.most_pending = std::max(needs_.most_pending, ++total_);
  needs_.most_pending_by_name[name] = std::max(needs_.most_pending_by_name[name], named.total());
}

bool Pending::complete(NameId name) {
  return std::erase_if(names_, [&](NameId each) {
           if (name != kUnnamed && each != name) {
             return false;
           }
           total_ -= by_name_[each].total();
           by_name_[each] = {};
           return true;
         }) > 0;
}

std::uint64_t Pending::digest() const {
  std::uint64_t digest = 0;
  for (const NameId name : names_) {
    const auto& counts = by_name_[name].counts;
    digest += hash_of(name, counts[kSend], counts[kReceive], counts[kCollective]);
  }
  return digest;
}

SiteId Pending::first_site() const { return by_name_[names_.front()].first_site; }

std::string Pending::summary() const {
  const auto count = [&](Kind kind) {
    Int sum = 0;
    for (const Named& named : by_name_) {
      sum += named.counts[kind];
    }
    return sum;
  };
  const std::string sends = std::to_string(count(kSend)) + " asynchronous sends";
  const std::string receives = std::to_string(count(kReceive)) + " asynchronous receives";
  const std::string collectives = std::to_string(count(kCollective)) + " asynchronous collectives";
  if (count(kCollective) == 0) {
    return sends + " and " + receives;
  }
  return count(kCollective) == total_ ? collectives : sends + ", " + receives + " and " + collectives;
}

}  // namespace parlance::plan
