#include "backends/interpret/evaluate/functions.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "runtime/values/topology.h"

namespace parlance::interpret {

namespace real = values::real;

double apply(ir::BinaryOperator op, double x, double y) {
  using enum ir::BinaryOperator;
  switch (op) {
    case kAdd: return x + y;
    case kSubtract: return x - y;
    case kMultiply: return x * y;
    case kDivide: return x / y;
    case kModulo: return real::mod(x, y);
    case kPower: return real::power(x, y);
    case kShiftLeft: return real::shift_left(x, y);
    case kShiftRight: return real::shift_right(x, y);
    case kAnd: return real::bit_and(x, y);
    case kOr: return real::bit_or(x, y);
    default: return real::bit_xor(x, y);
  }
}

Int call(ir::Function function, std::span<const Int> arguments, const Placement& placement,
         values::RandomStream* random) {
  using enum ir::Function;
  const auto& a = arguments;
  switch (function) {
    case kAbs: return values::magnitude(a[0]);
    case kBits: return values::bits(a[0]);
    case kCbrt: return values::cube_root(a[0]);
    case kFactor10: return values::factor10(a[0]);
    case kLog10: return values::logarithm(a[0]);
    case kMax: return std::ranges::max(a);
    case kMin: return std::ranges::min(a);
    case kRoot: return values::root(a[0], a[1]);
    case kSqrt: return values::square_root(a[0]);
    case kTreeParent: return values::tree_parent(a[0], a[1]);
    case kTreeChild: return values::tree_child(a[0], a[1], a[2]);
    case kKnomialParent: return values::knomial_parent(a[0], a[1], a[2]);
    case kKnomialChild: return values::knomial_child(a[0], a[1], a[2], a[3]);
    case kKnomialChildren: return values::knomial_children(a[0], a[1], a[2]);
    case kRandomUniform: return random->uniform(a[0], a[1]);
    case kRandomGaussian: return random->gaussian(a[0], a[1]);
    case kRandomPoisson: return random->poisson(a[0]);
    case kRandomPareto: return random->pareto(a[0], a[1], a.back());
    case kProcessorOf: return placement.mapping.processor_of(a[0]);
    case kTaskOf: return placement.mapping.task_of(a[0]);
    case kNodeOf: {
      const Int processor = placement.mapping.processor_of(a[0]);
      return processor < 0 ? -1 : processor / placement.tasks_per_node;
    }
    case kNodeCount: return (placement.mapping.num_tasks() - 1) / placement.tasks_per_node + 1;
    case kBytesForBits: return values::bytes_for_bits(a[0]);
    default: return a[0];  // rounding an integer
  }
}

double call(ir::Function function, std::span<const double> arguments, const Placement& placement,
            values::RandomStream* random) {
  using enum ir::Function;
  const auto& a = arguments;
  switch (function) {
    case kAbs: return real::magnitude(a[0]);
    case kBits: return real::bits(a[0]);
    case kCbrt: return real::cube_root(a[0]);
    case kCeiling: return real::round_up(a[0]);
    case kFactor10: return real::factor10(a[0]);
    case kFloor: return real::round_down(a[0]);
    case kLog10: return real::logarithm(a[0]);
    case kMax:
      return std::accumulate(a.begin(), a.end(), a[0], [](double x, double y) { return real::largest({x, y}); });
    case kMin:
      return std::accumulate(a.begin(), a.end(), a[0], [](double x, double y) { return real::smallest({x, y}); });
    case kRoot: return real::root(a[0], a[1]);
    case kRound: return real::round_nearest(a[0]);
    case kSqrt: return real::square_root(a[0]);
    case kRandomUniform: return random->real_uniform(a[0], a[1]);
    case kRandomGaussian: return random->real_gaussian(a[0], a[1]);
    case kRandomPoisson: return random->real_poisson(a[0]);
    case kRandomPareto: return random->real_pareto(a[0], a[1], a.back());
    default: break;
  }
  // The topologies and the mapping compute on integers.
  std::array<Int, 4> integers{};
  std::ranges::transform(a, integers.begin(), values::truncated);
  return static_cast<double>(call(function, std::span<const Int>(integers).first(a.size()), placement, random));
}

Int call(const ir::MeshCall& mesh, std::span<const Int> arguments) {
  const auto& a = arguments;
  const values::Mesh shape{{a[0], mesh.wraps[0]}, {a[1], mesh.wraps[1]}, {a[2], mesh.wraps[2]}};
  switch (mesh.function) {
    case ir::MeshFunction::kNeighbor: return values::mesh_neighbor(shape, a[3], a[4], a[5], a[6]);
    case ir::MeshFunction::kCoordinate: return values::mesh_coordinate(shape, a[3], a[4]);
    default: return values::mesh_distance(shape, a[3], a[4]);
  }
}

}  // namespace parlance::interpret
