#include "runtime/execute/negotiation.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <set>

#include "runtime/log/system_facts.h"
#include "runtime/values/error.h"
#include "runtime/values/packing.h"

namespace parlance::execute {
namespace {

/// Spares the common case a gather, whose cost grows with the number of processors.
bool is_empty_everywhere(Transport& transport, bool is_empty) { return transport.minimum(is_empty ? 1 : 0) == 1; }

}  // namespace

std::vector<std::int32_t> number_tags(Transport& transport, const std::vector<std::string>& tags) {
  if (is_empty_everywhere(transport, tags.empty())) {
    return {};
  }
  std::string mine;
  for (const std::string& tag : tags) {
    values::pack_into(mine, tag);
  }
  std::map<std::string, std::int32_t> numbers;
  for (const std::string& list : transport.gather(mine)) {
    for (values::Unpacker fields(list); fields.has_more();) {
      numbers.try_emplace(fields.text());
    }
  }
  Int next = transport.largest_tag();
  if (static_cast<Int>(numbers.size()) > next - next / 2) {
    throw Error("the program uses " + std::to_string(numbers.size()) + " tags that are strings or lie outside 0 to " +
                std::to_string(next / 2) + ", but the transport has room for " + std::to_string(next - next / 2));
  }
  for (auto& entry : numbers) {
    entry.second = static_cast<std::int32_t>(next--);
  }
  std::vector<std::int32_t> numbered(tags.size());
  std::ranges::transform(tags, numbered.begin(), [&](const std::string& tag) { return numbers.at(tag); });
  return numbered;
}

std::vector<plan::Step> pool_cuts(Transport& transport, const std::vector<plan::Step>& cuts) {
  std::set<plan::Step> pooled;
  for (const std::string& list : transport.gather(values::pack(cuts))) {
    const auto theirs = values::Unpacker(list).list<plan::Step>();
    pooled.insert(theirs.begin(), theirs.end());
  }
  return {pooled.begin(), pooled.end()};
}

plan::Traffic total_traffic(Transport& transport, const plan::Traffic& traffic) {
  std::array sums{traffic.messages_sent, traffic.bytes_sent, traffic.messages_received, traffic.bytes_received};
  transport.sum(sums);
  return {sums[0], sums[1], sums[2], sums[3]};
}

bool is_same_everywhere(Transport& transport, std::uint64_t value) {
  const Int lowest = transport.minimum(static_cast<Int>(value));
  return lowest == ~transport.minimum(~static_cast<Int>(value));
}

std::vector<std::int32_t> number_nodes(Transport& transport) {
  std::map<std::string, std::int32_t> numbers;
  std::vector<std::int32_t> nodes;
  for (const std::string& host : transport.gather(transport.host_identity())) {
    nodes.push_back(numbers.try_emplace(host, static_cast<std::int32_t>(numbers.size())).first->second);
  }
  return nodes;
}

std::optional<std::string> crowding_of(const std::vector<std::vector<int>>& cores_of_tasks) {
  std::map<std::vector<int>, std::size_t> tasks_on;
  std::set<int> all_cores;
  for (const std::vector<int>& cores : cores_of_tasks) {
    if (cores.empty()) {
      return std::nullopt;
    }
    ++tasks_on[cores];
    all_cores.insert(cores.begin(), cores.end());
  }
  const auto warning = [](std::size_t tasks, std::size_t cores) {
    return std::to_string(tasks) + " tasks share " + (cores == 1 ? "one core" : std::to_string(cores) + " cores") +
           " on " + log::host_name() + ", so times include waiting for a core and do not measure the network";
  };
  if (cores_of_tasks.size() > all_cores.size()) {
    return warning(cores_of_tasks.size(), all_cores.size());
  }
  for (const auto& [cores, tasks] : tasks_on) {
    if (tasks > cores.size()) {
      return warning(tasks, cores.size());
    }
  }
  return std::nullopt;
}

HostLoad weigh_host(Transport& transport, Int bytes) {
  HostLoad load;
  std::vector<std::vector<int>> cores_of_tasks;
  const std::string host = log::host_name();
  for (const std::string& record : transport.gather(values::pack(host, bytes, log::usable_cores()))) {
    if (values::Unpacker fields(record); fields.text() == host) {
      ++load.tasks;
      load.bytes += fields.number();
      cores_of_tasks.push_back(fields.list<int>());
    }
  }
  load.crowding = crowding_of(cores_of_tasks);
  return load;
}

}  // namespace parlance::execute
