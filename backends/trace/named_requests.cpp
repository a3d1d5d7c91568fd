#include "backends/trace/named_requests.h"

#include <ranges>
#include <utility>

namespace parlance::trace {
namespace {

auto covered_by(auto& by_name, NameId name) {
  const auto [first, last] = name == kUnnamed ? std::pair(by_name.begin(), by_name.end()) : by_name.equal_range(name);
  return std::ranges::subrange(first, last);
}

}  // namespace

NamedRequests::NamedRequests(Int tasks, std::filesystem::path folder)
    : tasks_(tasks), folder_(std::move(folder)), next_numbers_(static_cast<std::size_t>(tasks)) {}

std::uint32_t NamedRequests::add(Int processor, NameId name, Request request) {
  request.number = next_numbers_[static_cast<std::size_t>(processor)]++;
  by_name_.try_emplace(name, tasks_, folder_).first->second.add(processor, request);
  return request.number;
}

Int NamedRequests::count(Int processor, NameId name) const {
  Int count = 0;
  for (const auto& [each, requests] : covered_by(by_name_, name)) {
    count += requests.count(processor);
  }
  return count;
}

void NamedRequests::for_each(Int processor, NameId name, const PendingRequests::Visitor& visit) const {
  Int earlier = 0;
  for (const auto& [each, requests] : covered_by(by_name_, name)) {
    requests.for_each(processor, [&](const Request& request, Int index) { visit(request, earlier + index); });
    earlier += requests.count(processor);
  }
}

void NamedRequests::clear(Int processor, NameId name) {
  for (auto& [each, requests] : covered_by(by_name_, name)) {
    requests.clear(processor);
  }
  if (count(processor, kUnnamed) == 0) {
    next_numbers_[static_cast<std::size_t>(processor)] = 0;
  }
}

}  // namespace parlance::trace
