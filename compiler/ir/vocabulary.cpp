#include "compiler/ir/vocabulary.h"

#include <stdexcept>

namespace parlance::ir::vocabulary {
namespace {

using enum syntax::TokenType;

constexpr Int kSecond = 1'000'000'000;

/// Reached only if the grammar has gained a word that this file has not.
[[noreturn]] void refuse(syntax::TokenType type) {
  throw std::logic_error("lowering has no meaning for '" + std::string(syntax::spelling_of(type)) + "'");
}

}  // namespace

BinaryOperator binary_operator(syntax::TokenType sign) {
  switch (sign) {
    case kAdd: return BinaryOperator::kAdd;
    case kSubtract: return BinaryOperator::kSubtract;
    case kMultiply: return BinaryOperator::kMultiply;
    case kDivide: return BinaryOperator::kDivide;
    case kMod: return BinaryOperator::kModulo;
    case kPower: return BinaryOperator::kPower;
    case kShiftLeft: return BinaryOperator::kShiftLeft;
    case kShiftRight: return BinaryOperator::kShiftRight;
    case kBitwiseAnd: return BinaryOperator::kAnd;
    case kBitwiseOr: return BinaryOperator::kOr;
    case kXor: return BinaryOperator::kXor;
    default: refuse(sign);
  }
}

Relation relation(syntax::TokenType sign) {
  switch (sign) {
    case kEqual: return Relation::kEqual;
    case kNotEqual: return Relation::kNotEqual;
    case kBelow: return Relation::kLess;
    case kAbove: return Relation::kGreater;
    case kAtMost: return Relation::kAtMost;
    case kAtLeast: return Relation::kAtLeast;
    case kDivides: return Relation::kDivides;
    default: refuse(sign);
  }
}

Function function(syntax::TokenType name) {
  switch (name) {
    case kAbs: return Function::kAbs;
    case kBit: return Function::kBits;
    case kCbrt: return Function::kCbrt;
    case kCeiling: return Function::kCeiling;
    case kFactor10: return Function::kFactor10;
    case kFloor: return Function::kFloor;
    case kLog10: return Function::kLog10;
    case kMax: return Function::kMax;
    case kMin: return Function::kMin;
    case kRoot: return Function::kRoot;
    case kRound: return Function::kRound;
    case kSqrt: return Function::kSqrt;
    case kReal: return Function::kReal;
    case kTreeParent: return Function::kTreeParent;
    case kTreeChild: return Function::kTreeChild;
    case kKnomialParent: return Function::kKnomialParent;
    case kKnomialChild: return Function::kKnomialChild;
    case kKnomialChildren: return Function::kKnomialChildren;
    case kRandomUniform: return Function::kRandomUniform;
    case kRandomGaussian: return Function::kRandomGaussian;
    case kRandomPoisson: return Function::kRandomPoisson;
    case kRandomPareto: return Function::kRandomPareto;
    case kProcessorOf: return Function::kProcessorOf;
    case kTaskOf: return Function::kTaskOf;
    case kNodeOf: return Function::kNodeOf;
    case kNodeCount: return Function::kNodeCount;
    default: refuse(name);
  }
}

MeshFunction mesh_function(syntax::TokenType name) {
  switch (name) {
    case kMeshNeighbor: return MeshFunction::kNeighbor;
    case kMeshCoordinate: return MeshFunction::kCoordinate;
    case kMeshDistance: return MeshFunction::kDistance;
    default: refuse(name);
  }
}

Aggregate aggregate(syntax::TokenType word) {
  switch (word) {
    case kArithmetic:
    case kMean: return Aggregate::kMean;
    case kHarmonic: return Aggregate::kHarmonicMean;
    case kGeometric: return Aggregate::kGeometricMean;
    case kMedian: return Aggregate::kMedian;
    case kAbsolute: return Aggregate::kMedianAbsoluteDeviation;
    case kVariance: return Aggregate::kVariance;
    case kStandard: return Aggregate::kStandardDeviation;
    case kSum: return Aggregate::kSum;
    case kMinimum: return Aggregate::kMinimum;
    case kMaximum: return Aggregate::kMaximum;
    case kFinal: return Aggregate::kFinal;
    case kPercentile: return Aggregate::kPercentile;
    default: refuse(word);
  }
}

Operator reduction_operator(syntax::TokenType word) {
  switch (word) {
    case kSum: return Operator::kSum;
    case kProduct: return Operator::kProduct;
    case kMinimum: return Operator::kMinimum;
    case kMaximum: return Operator::kMaximum;
    default: refuse(word);
  }
}

Int bytes(syntax::TokenType unit) {
  switch (unit) {
    case kByte: return 1;
    case kHalfword: return 2;
    case kWord:
    case kInteger: return 4;
    case kDoubleword: return 8;
    case kQuadword: return 16;
    case kKilobyte: return Int{1} << 10;
    case kMegabyte: return Int{1} << 20;
    case kGigabyte: return Int{1} << 30;
    default: refuse(unit);
  }
}

Int nanoseconds(syntax::TokenType unit) {
  switch (unit) {
    case kNanoseconds: return 1;
    case kMicroseconds: return 1'000;
    case kMilliseconds: return 1'000'000;
    case kSeconds: return kSecond;
    case kMinutes: return kSecond * 60;
    case kHours: return kSecond * 60 * 60;
    case kDays: return kSecond * 60 * 60 * 24;
    default: refuse(unit);
  }
}

}  // namespace parlance::ir::vocabulary
