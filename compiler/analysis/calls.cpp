#include "compiler/analysis/calls.h"

#include <fmt/core.h>

#include <limits>

namespace parlance::analysis {
namespace {

using enum syntax::TokenType;

struct Signature {
  std::size_t fewest = 1;
  std::size_t most = 1;
  std::string_view arguments = "x";
};

constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();

Signature signature_of(syntax::TokenType function) {
  switch (function) {
    case kMin:
    case kMax: return {1, kAnyNumber, "x, y, ..."};
    case kRoot: return {2, 2, "n, x"};
    case kTreeParent: return {1, 2, "task [, fan-out]"};
    case kTreeChild: return {2, 3, "task, child [, fan-out]"};
    case kKnomialParent:
    case kKnomialChildren: return {1, 3, "task [, k [, nodes]]"};
    case kKnomialChild: return {2, 4, "task, child [, k [, nodes]]"};
    case kRandomUniform: return {2, 2, "low, high"};
    case kRandomGaussian: return {2, 2, "mean, deviation"};
    case kRandomPoisson: return {1, 1, "mean"};
    case kRandomPareto: return {2, 3, "shape, low [, high]"};
    case kNodeCount: return {0, 0, ""};
    case kNodeOf:
    case kProcessorOf: return {1, 1, "task"};
    case kTaskOf: return {1, 1, "processor"};
    case kMeshCoordinate: return {3, 3, "(width, height, depth), task, axis"};
    case kMeshDistance: return {3, 3, "(width, height, depth), task, task"};
    case kMeshNeighbor: return {3, 3, "(width, height, depth), task, (dx, dy, dz)"};
    case kFileData:
    case kStaticFileData: return {1, 5, R"("path" [, column [, row [, "separators"]]])"};
    default: return {};
  }
}

bool check_count(const syntax::Token& function, std::size_t count, source::Reporter& reporter) {
  const auto [fewest, most, arguments] = signature_of(function.type);
  if (count >= fewest && count <= most) {
    return true;
  }
  const std::string wanted = most == kAnyNumber ? fmt::format("{} or more", fewest)
                             : most == fewest   ? std::to_string(most)
                                                : fmt::format("{} to {}", fewest, most);
  reporter
      .report(source::kArgumentCount, function.span,
              fmt::format("{} takes {} argument{}, not {}", reporter.quote(function.span), wanted, most == 1 ? "" : "s",
                          count))
      .fix(fmt::format("write '{}({})'", reporter.file().text(function.span), arguments));
  return false;
}

/// Empty if tasks need not agree there.
std::string_view place_of_agreement(Context context) {
  switch (context) {
    case Context::kIfCondition: return "the condition of an 'if' statement";
    case Context::kTaskDescription: return "a description of tasks";
    case Context::kMessage: return "a description of messages";
    case Context::kBinding: return "'let'";
    case Context::kArgument: return "the arguments of a pattern";
    case Context::kRunTime:
    case Context::kPlanning:
    case Context::kDefault: break;
  }
  return {};
}

void check_stability(const syntax::Token& function, Context context, source::Reporter& reporter) {
  if (const std::string_view place = place_of_agreement(context); !place.empty()) {
    reporter
        .report(source::kUnstableCall, function.span,
                fmt::format("{} may give each task a different value, so it cannot be used in {}",
                            reporter.quote(function.span), place))
        .fix(function.type == kFileData ? "write 'static_file_data' if every task reads the same, unchanging file"
                                        : "for a random number that all tasks share, write 'let r be a random task'");
  }
}

bool differs_between_runs(syntax::TokenType function) {
  return is_random(function) || function == kTaskOf || function == kProcessorOf || function == kNodeOf ||
         function == kNodeCount;
}

}  // namespace

std::string_view arguments_of(syntax::TokenType function) { return signature_of(function).arguments; }

bool may_call(syntax::TokenType function, Context context) {
  if (context == Context::kDefault) {
    return !differs_between_runs(function);
  }
  return place_of_agreement(context).empty() || (!is_random(function) && function != kFileData);
}

bool is_random(syntax::TokenType function) {
  return function == kRandomUniform || function == kRandomGaussian || function == kRandomPoisson ||
         function == kRandomPareto;
}

void check_call(const syntax::Call& call, Context context, source::Reporter& reporter) {
  const syntax::TokenType function = call.function.type;
  if (!check_count(call.function, call.arguments.size(), reporter)) {
    return;
  }
  if (is_random(function)) {
    check_stability(call.function, context, reporter);
  }
  const bool is_knomial = function == kKnomialParent || function == kKnomialChild || function == kKnomialChildren;
  const bool implies_num_tasks = is_knomial && call.arguments.size() < signature_of(function).most;
  if (context == Context::kDefault && (differs_between_runs(function) || implies_num_tasks)) {
    reporter
        .report(source::kBadDefault, call.function.span,
                fmt::format("a default must be the same in every run, so it cannot use {}{}",
                            reporter.quote(call.function.span), implies_num_tasks ? " without its last argument" : ""))
        .fix(implies_num_tasks ? "give the number of nodes" : "give a constant default");
  }
}

void check_call(const syntax::FileCall& call, Context context, source::Reporter& reporter) {
  if (call.function.type == kFileData) {
    check_stability(call.function, context, reporter);
  }
}

void check_call(const syntax::MeshCall& call, source::Reporter& reporter) {
  if (call.function.type != kMeshNeighbor) {
    check_count(call.function, 1 + call.arguments.size(), reporter);
  } else if (const std::size_t offsets = call.arguments.size() - 1; offsets != call.sides.size()) {
    reporter
        .report(source::kArgumentCount, call.function.span,
                fmt::format("{} needs as many offsets as the shape has sides, which is {}, not {}",
                            reporter.quote(call.function.span), call.sides.size(), offsets))
        .fix("give one offset for each side, with 0 where the task does not move");
  }
}

}  // namespace parlance::analysis
