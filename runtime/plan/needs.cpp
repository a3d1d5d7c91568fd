#include "runtime/plan/needs.h"

#include <algorithm>

#include "runtime/plan/requests.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::plan {
namespace {

Int saturating_add(Int x, Int y) { return x > values::kLargestInt - y ? values::kLargestInt : x + y; }

Location locate(const Place& place) {
  Location location{.offset = place.offset};
  if (place.alignment == Alignment::kMisaligned) {
    location.alignment = Alignment::kMisaligned;
    location.alignment_bytes = values::mod(place.alignment_bytes, values::page_size());
  } else if (place.alignment == Alignment::kAligned && place.alignment_bytes > 0) {
    location.alignment = Alignment::kAligned;
    location.alignment_bytes = place.alignment_bytes;
  }
  return location;
}

/// The bytes that a region must have, wherever it starts.
Int extent(const Location& location, Int size) {
  Int slack = 0;
  if (location.alignment == Alignment::kAligned) {
    slack = location.alignment_bytes - 1;
  } else if (location.alignment == Alignment::kMisaligned) {
    slack = values::page_size() - 1 + location.alignment_bytes;
  }
  return saturating_add(saturating_add(slack, location.offset), size);
}

}  // namespace

std::string spelling_of(const Tag& tag) {
  return tag.is_text ? '"' + std::string(tag.text) : std::to_string(tag.number);
}

void Traffic::repeat_since(const Traffic& earlier, Int times) {
  for (const auto sum :
       {&Traffic::messages_sent, &Traffic::bytes_sent, &Traffic::messages_received, &Traffic::bytes_received}) {
    this->*sum += (this->*sum - earlier.*sum) * static_cast<std::uint64_t>(times);
  }
}

Needs::Needs(Int num_tasks, Int largest_plain_tag, Int memory_limit)
    : largest_plain_tag_(largest_plain_tag), memory_limit_(memory_limit) {
  group_of(TaskSet::all(num_tasks));
}

void Needs::grow(Int& bytes, Int wanted) {
  if (wanted <= bytes) {
    return;
  }
  total_bytes_ = saturating_add(total_bytes_, wanted - bytes);
  bytes = wanted;
  if (total_bytes_ > memory_limit_) {
    throw Error("not enough memory: buffers need at least " + std::to_string(total_bytes_) + " bytes, and " +
                std::to_string(memory_limit_) + " are available");
  }
}

std::size_t Needs::slot_of(Int number) {
  // Default buffers appear in order, so the slot is usually the number or one less.
  for (const auto guess : {static_cast<std::size_t>(number), static_cast<std::size_t>(number) - 1}) {
    if (guess < buffers.size() && buffers[guess].number == number) {
      return guess;
    }
  }
  const auto [entry, is_new] = slots_.try_emplace(number, buffers.size());
  if (is_new) {
    buffers.push_back({.number = number});
  }
  return entry->second;
}

const Needs::Buffer* Needs::find_buffer(Int number) const {
  const auto entry = slots_.find(number);
  return entry == slots_.end() ? nullptr : &buffers[entry->second];
}

Location Needs::in_buffer(Int number, const Place& place, Int size) {
  Location location = locate(place);
  const std::size_t slot = slot_of(number);
  location.region = static_cast<Int>(slot);
  grow(buffers[slot].bytes, extent(location, size));
  return location;
}

Location Needs::in_unique_memory(Int& next, const Place& place, Int size) {
  Location location = locate(place);
  location.unique = true;
  location.region = next;
  next = saturating_add(next, saturating_add(std::max<Int>(extent(location, size), 1), 7) / 8 * 8);
  grow(unique_bytes, next);
  return location;
}

void Needs::in_scratch_region(Int bytes) { grow(scratch_bytes, bytes); }

TagCode Needs::code_of(const Tag& tag) {
  if (!tag.is_text && tag.number >= 0 && tag.number <= largest_plain_tag_) {
    return static_cast<TagCode>(tag.number);
  }
  const auto [entry, is_new] = tag_codes_.try_emplace(spelling_of(tag), -1 - static_cast<TagCode>(tags.size()));
  if (is_new) {
    tags.push_back(entry->first);
  }
  return entry->second;
}

GroupId Needs::group_of(const TaskSet& processors) {
  const auto [entry, is_new] = group_ids_.try_emplace(processors, static_cast<GroupId>(groups.size()));
  if (is_new) {
    groups.push_back(processors);
  }
  return entry->second;
}

}  // namespace parlance::plan
