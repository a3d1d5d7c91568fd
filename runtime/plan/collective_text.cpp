#include "runtime/plan/collective_text.h"

#include <array>

#include "runtime/values/overloaded.h"

namespace parlance::plan {
namespace {

constexpr std::size_t kMostListed = 6;

std::string elements_text(Int count, Element element, Operator op, bool is_verified) {
  constexpr std::array kElements{" integer", " double", " float", " byte"};
  constexpr std::array kOperators{"", " using the sum", " using the product", " using the minimum",
                                  " using the maximum"};
  return " of " + std::to_string(count) + kElements[static_cast<std::size_t>(element)] + (count == 1 ? "" : "s") +
         kOperators[static_cast<std::size_t>(op)] + (is_verified ? " with verification" : "");
}

std::string blocks_text(bool sizes_vary, Int size) {
  return sizes_vary ? " of blocks of varying size" : " of " + std::to_string(size) + "-byte blocks";
}

}  // namespace

std::string kind_text(const Collective& collective) {
  constexpr std::array kForms{"reduction", "scan", "exclusive scan", "reduce-and-scatter"};
  const std::string kind = std::visit(
      Overloaded{[](const Barrier&) { return "synchronization"; }, [](const Broadcast&) { return "multicast"; },
                 [](const Exchange& exchange) { return exchange.is_multicast ? "multicast" : "exchange"; },
                 [&](const Combine& combine) { return kForms[static_cast<std::size_t>(combine.form)]; },
                 [](const Distribute&) { return "reduction"; },
                 [](const Blocks& blocks) { return blocks.scatters ? "scatter" : "gather"; }},
      collective.kind);
  return (collective.asynchronous ? "an asynchronous " : kind.starts_with('e') ? "an " : "a ") + kind;
}

std::string call_text(const Collective& collective, std::string_view noun) {
  const auto root_text = [&](const char* direction, Int root) {
    return root == kEveryMember ? std::string() : direction + std::string(noun) + " " + std::to_string(root);
  };
  return kind_text(collective) +
         std::visit(Overloaded{
                        [](const Barrier&) { return std::string(); },
                        [&](const Broadcast& one) {
                          return " of " + std::to_string(one.size) + " bytes" + root_text(" from ", one.root);
                        },
                        [](const Exchange& one) { return blocks_text(!one.uniform, one.sent[0].size); },
                        [&](const Combine& one) {
                          return elements_text(one.count, one.element, one.op, one.proof.has_value()) +
                                 root_text(" to ", one.root);
                        },
                        [&](const Distribute& one) {
                          return elements_text(one.count, one.element, one.op, one.proof.has_value()) +
                                 root_text(" whose result comes from ", one.root);
                        },
                        [&](const Blocks& one) {
                          return blocks_text(!one.sizes.empty(), one.size) +
                                 root_text(one.scatters ? " from " : " to ", one.root);
                        },
                    },
                    collective.kind);
}

std::string group_text(const TaskSet& group, std::string_view noun) {
  std::string text = std::string(noun) + "s ";
  std::size_t listed = 0;
  for (const TaskSet::Interval& interval : group.intervals()) {
    if (listed == kMostListed) {
      return text + ", ...";
    }
    text += (listed++ == 0 ? "" : ", ") + std::to_string(interval.begin);
    text += interval.end - interval.begin > 1 ? "-" + std::to_string(interval.end - 1) : "";
  }
  return text;
}

}  // namespace parlance::plan
