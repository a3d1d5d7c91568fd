#include <fmt/core.h>

#include <algorithm>

#include "compiler/analysis/calls.h"
#include "tools/language/glossary.h"

namespace parlance::language {

std::string signature_of(syntax::TokenType function) {
  return fmt::format("{}({})", function == syntax::TokenType::kBit ? "bits" : syntax::spelling_of(function),
                     analysis::arguments_of(function));
}

std::string_view meaning_of_function(syntax::TokenType function) {
  using enum syntax::TokenType;
  switch (function) {
    case kAbs: return "The absolute value of x.";
    case kMin: return "The least of the arguments.";
    case kMax: return "The greatest of the arguments.";
    case kSqrt: return "The square root of x, rounded down among whole numbers.";
    case kCbrt: return "The cube root of x, rounded down among whole numbers.";
    case kRoot: return "The nth root of x, rounded down among whole numbers.";
    case kLog10: return "The logarithm of x to base 10, rounded down among whole numbers.";
    case kFloor: return "Rounds down. Among whole numbers it does nothing: write real(floor(x/y)).";
    case kCeiling: return "Rounds up. Among whole numbers it does nothing: write real(ceiling(x/y)).";
    case kRound: return "Rounds to the nearest whole number. Among whole numbers it does nothing.";
    case kReal: return "Works out x with fractions, and rounds the result where a whole number is needed.";
    case kBit: return "The number of bits needed for x: bits(8) is 4.";
    case kFactor10: return "x with every digit after the first set to 0.";
    case kTreeParent:
      return "The task's parent in a tree that is numbered level by level, or -1 for task 0. The fan-out is 2 by "
             "default.";
    case kTreeChild:
      return "The task's child of that number, from 0, in a tree that is numbered level by level. The fan-out is 2 by "
             "default.";
    case kKnomialParent:
      return "The task's parent in a k-nomial tree, or -1. By default k is 2 and there are num_tasks nodes.";
    case kKnomialChild:
      return "The task's child of that number, from 0, in a k-nomial tree, or -1. By default k is 2 and there are "
             "num_tasks nodes.";
    case kKnomialChildren:
      return "How many children the task has in a k-nomial tree. By default k is 2 and there are num_tasks nodes.";
    case kMeshNeighbor:
      return "The task at that offset in a mesh of one to three sides, or -1. A '*' after a side makes it wrap round.";
    case kMeshCoordinate: return "The task's x, y or z in a mesh of one to three sides, for axis 0, 1 or 2.";
    case kMeshDistance:
      return "The hops between two tasks in a mesh of one to three sides. A '*' after a side makes it wrap round.";
    case kProcessorOf: return "The processor that the task is on at this statement, or -1.";
    case kTaskOf: return "The task that is on the processor at this statement, or -1.";
    case kNodeOf: return "The host of the task, or -1. Hosts count from 0 in order of their lowest processor.";
    case kNodeCount: return "The number of hosts.";
    case kRandomUniform: return "A random number from low up to, but not including, high. Each task draws its own.";
    case kRandomGaussian: return "A random number from a normal distribution. Each task draws its own.";
    case kRandomPoisson: return "A random number from a Poisson distribution. Each task draws its own.";
    case kRandomPareto:
      return "A random number from a Pareto distribution, bounded if high is given. Each task draws its own.";
    case kFileData:
      return "A number from a table in a file, by default the first. Rows and columns count from 1, or from -1 at the "
             "end.";
    case kStaticFileData:
      return "Like file_data, with the promise that all tasks always read the same value, so it may stand anywhere.";
    default: return {};
  }
}

std::string_view meaning_of_predeclared(std::string_view name) {
  struct Predeclared {
    std::string_view name;
    std::string_view meaning;
  };
  static constexpr Predeclared kMeanings[] = {
      {"num_tasks", "The number of tasks."},
      {"elapsed_usecs", "Microseconds since the counters were reset."},
      {"bytes_sent", "Bytes sent since the counters were reset."},
      {"bytes_received", "Bytes received since the counters were reset."},
      {"total_bytes", "Bytes sent and received since the counters were reset."},
      {"msgs_sent", "Messages sent since the counters were reset."},
      {"msgs_received", "Messages received since the counters were reset."},
      {"total_msgs", "Messages sent and received since the counters were reset."},
      {"bit_errors", "Wrong bits in verified messages since the counters were reset."},
  };
  const auto* found = std::ranges::find(kMeanings, name, &Predeclared::name);
  return found == std::end(kMeanings) ? std::string_view() : found->meaning;
}

}  // namespace parlance::language
