#include "backends/interpret/schedule/disagreement.h"

#include <fmt/core.h>

#include <array>

#include "backends/interpret/schedule/folding.h"
#include "runtime/values/wording.h"

namespace parlance::interpret {
namespace {

std::string kind_of(const Operation& operation) {
  constexpr std::array kReductions{"reduction", "scan", "exclusive scan", "reduce-and-scatter"};
  switch (operation.event) {
    case EventKind::kSynchronize: return "synchronization";
    case EventKind::kReduce: return kReductions[static_cast<std::size_t>(operation.as<Collective>()->form)];
    case EventKind::kGather: return "gather";
    case EventKind::kScatter: return "scatter";
    case EventKind::kExchange: return "exchange";
    default: return "multicast";
  }
}

std::string with_article(const std::string& words) {
  return (words[0] == 'a' || words[0] == 'e' ? "an " : "a ") + words;
}

std::string sizes_of(const Operation& operation) {
  constexpr std::size_t kMostShown = 8;
  const std::vector<Int>& sizes = operation.as<Collective>()->sizes;
  std::string text;
  for (std::size_t i = 0; i < std::min(sizes.size(), kMostShown); ++i) {
    text += fmt::format("{}{}", i > 0 ? ", " : "", sizes[i]);
  }
  return sizes.empty() ? values::counted(operation.amount, "byte")
                       : fmt::format("blocks of {}{} bytes", text, sizes.size() > kMostShown ? ", ..." : "");
}

/// What members must agree on, each with its value in words.
std::array<std::pair<const char*, std::string>, 8> terms_of(const Operation& operation, const std::string& noun) {
  constexpr std::array kOperators{"the sum", "the sum", "the product", "the minimum", "the maximum"};
  constexpr std::array kElements{"integers", "doubles", "floats", "bytes"};
  const Collective& collective = *operation.as<Collective>();
  const auto* const meeting = operation.as<Meeting>();
  return {{{"the kind of collective", with_article(kind_of(operation))},
           {"whether it blocks", operation.asynchronous ? "an asynchronous one" : "a blocking one"},
           {"the members", list_of(collective.members)},
           {"the root", collective.has_root ? fmt::format("{} {}", noun, collective.root) : "none"},
           {"the receivers", meeting != nullptr && !meeting->targets.empty() ? list_of(meeting->targets) : "all"},
           {"the operator", kOperators[static_cast<std::size_t>(collective.op)]},
           {"the type of element", kElements[static_cast<std::size_t>(collective.element)]},
           {"the size", sizes_of(operation)}}};
}

}  // namespace

std::string collective_words(const Operation& operation) {
  return !operation.is_off_the_clock()
             ? with_article((operation.asynchronous ? "asynchronous " : "") + kind_of(operation))
         : operation.verb == Verb::kTest ? "the test of a loop with 'until'"
                                         : "the end of a table that looks across tasks";
}

std::optional<std::string> disagreement(const Caller& one, const Caller& other, const std::string& noun) {
  if (one.operation.is_off_the_clock() || other.operation.is_off_the_clock()) {
    return std::nullopt;
  }
  const auto ones = terms_of(one.operation, noun);
  const auto others = terms_of(other.operation, noun);
  for (std::size_t i = 0; i < ones.size(); ++i) {
    if (ones[i].second != others[i].second) {
      return fmt::format("they disagree on {0}: {1} {2} has {3}, but {1} {4} has {5}", ones[i].first, noun,
                         one.processor, ones[i].second, other.processor, others[i].second);
    }
  }
  return std::nullopt;
}

}  // namespace parlance::interpret
