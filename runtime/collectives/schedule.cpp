#include "runtime/collectives/schedule.h"

#include <algorithm>
#include <bit>

#include "runtime/collectives/varying.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::collectives {
namespace {

using enum Algorithm;
using Line = Layout::Line;

/// Nothing ends the phase. A step with neither a send nor a receive is passed over.
using Turn = std::optional<Step>;

/// In elements.
struct Stretch {
  Int start = 0;
  Int count = 0;

  /// Pieces `from` up to `to` of `pieces`.
  [[nodiscard]] Stretch cut(Int from, Int to, Int pieces) const {
    const auto edge = [whole = count / pieces, rest = count % pieces, pieces](Int piece) {
      return piece * whole + piece * rest / pieces;
    };
    return {start + edge(from), edge(to) - edge(from)};
  }

  [[nodiscard]] Stretch piece(Int number, Int pieces) const { return cut(number, number + 1, pieces); }
};

/// For `value` from -length up to 2 * length.
Member wrap(Member value, Member length) { return value < 0 ? value + length : value - (value >= length ? length : 0); }

int ceiling_log2(Member count) { return static_cast<int>(std::bit_width(static_cast<unsigned>(count - 1))); }

/// In `split`, the holder of a range hands the half that it is not in to the nearest index of that half.
struct Handover {
  Member peer;
  Member low;  ///< the half
  Member high;
  bool gives;
};

/// Handover `number` of those in which `index` takes part, counted from the last if `backwards`.
std::optional<Handover> handover(Member length, Member holder, Member index, int number, bool backwards) {
  std::array<Handover, 32> all;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as far as it is read
  int count = 0;
  for (Member low = 0, high = length; high - low > 1 && (backwards || count <= number);) {
    const Member middle = low + (high - low + 1) / 2;
    const bool holds_lower = holder < middle;
    const Member heir = holds_lower ? middle : middle - 1;
    if (index == holder || index == heir) {
      all[static_cast<std::size_t>(count++)] = {index == holder ? heir : holder, holds_lower ? middle : low,
                                                holds_lower ? high : middle, index == holder};
    }
    holder = (index < middle) == holds_lower ? holder : heir;
    (index < middle ? high : low) = middle;
  }
  if (number >= count) {
    return std::nullopt;
  }
  return all[static_cast<std::size_t>(backwards ? count - 1 - number : number)];
}

/// Works out the step at which a cursor stands.
class Stepper {
 public:
  Stepper(const Layout& layout, const Call& call, const Cursor& cursor)
      : layout_(layout),
        call_(call),
        members_(layout.members()),
        me_(cursor.member),
        index_(cursor.index),
        phase_(cursor.phase),
        own_(cursor.has_received ? Area::kResult : Area::kInput) {}

  [[nodiscard]] Turn turn() const;

 private:
  [[nodiscard]] Turn binomial_near() const;
  [[nodiscard]] Turn binomial_far() const;
  [[nodiscard]] Turn binomial_reduce() const;
  [[nodiscard]] Turn split_list() const;
  [[nodiscard]] Turn split_level(int level, bool reduces) const;
  [[nodiscard]] Turn chain() const;
  [[nodiscard]] Turn pipe_grid() const;
  [[nodiscard]] Turn scatter_collect() const;
  [[nodiscard]] Turn doubling() const;
  [[nodiscard]] Turn scan() const;
  [[nodiscard]] Turn ring() const;
  [[nodiscard]] Turn reduce_scatter() const;
  [[nodiscard]] Turn ring_dims() const;
  [[nodiscard]] Turn dissemination() const;
  [[nodiscard]] Turn bruck() const;
  [[nodiscard]] Turn pairwise() const;

  /// One step around a ring in which every member holds a piece of `data`, or is to hold its combination.
  [[nodiscard]] Step around(Member length, Member index, Member ahead, Member behind, Stretch data, bool reduces) const;
  [[nodiscard]] Turn around(int dimension, Stretch data, bool reduces) const;

  [[nodiscard]] Stretch whole() const { return {0, call_.bytes / call_.element_bytes}; }
  [[nodiscard]] Stretch blocks(Int from, Int to) const { return {from * whole().count, (to - from) * whole().count}; }

  [[nodiscard]] Part part(Member peer, Stretch data) const {
    return {peer, data.start * call_.element_bytes, data.count * call_.element_bytes};
  }

  [[nodiscard]] Step exchange(Part out, Part in, Arrival arrival = Arrival::kStore) const {
    return {out, in, own_, arrival, own_};
  }
  [[nodiscard]] Step send(Member peer, Stretch data) const { return exchange(part(peer, data), {}); }
  [[nodiscard]] Step receive(Member peer, Stretch data) const { return exchange({}, part(peer, data)); }
  [[nodiscard]] Step combine(Member peer) const { return exchange({}, part(peer, whole()), side_of(peer)); }

  /// The lower member's operand is on the left, so that two who combine the same values get the same bits.
  [[nodiscard]] Arrival side_of(Member peer) const {
    return peer < me_ ? Arrival::kCombineOnLeft : Arrival::kCombineOnRight;
  }

  [[nodiscard]] Member from_root() const { return wrap(me_ - call_.root, members_); }
  [[nodiscard]] Member shifted(Member distance) const { return wrap(me_ + distance, members_); }

  /// 1, 2, 4, ... below the member count, then 0.
  [[nodiscard]] Member distance() const { return index_ < ceiling_log2(members_) ? Member{1} << index_ : 0; }

  const Layout& layout_;
  const Call& call_;
  Member members_;
  Member me_;
  std::int32_t index_;
  int phase_;
  Area own_;  ///< where the member's running value is
};

Turn Stepper::binomial_near() const {
  const Member b = distance();
  const Member v = from_root();
  if (b == 0) {
    return std::nullopt;
  }
  if (v < b) {
    return v + b < members_ ? send(shifted(b), whole()) : Step{};
  }
  return v - b < b ? receive(shifted(-b), whole()) : Step{};
}

Turn Stepper::binomial_far() const {
  if (distance() == 0) {
    return std::nullopt;
  }
  const Member b = Member{1} << (ceiling_log2(members_) - 1 - index_);
  const Member v = from_root();
  if (v % (2 * b) == 0) {
    return v + b < members_ ? send(shifted(b), whole()) : Step{};
  }
  return v % (2 * b) == b ? receive(shifted(-b), whole()) : Step{};
}

Turn Stepper::binomial_reduce() const {
  const Member b = distance();
  const Member v = from_root();
  if (b == 0 || v % b != 0) {
    return std::nullopt;
  }
  if (v % (2 * b) == b) {
    return send(shifted(-b), whole());
  }
  return v + b < members_ ? combine(shifted(b)) : Step{};
}

Turn Stepper::split_list() const {
  const bool gathers = call_.kind == Kind::kGather;
  const std::optional<Handover> next =
      handover(members_, layout_.place_in_list(call_.root), layout_.place_in_list(me_), index_, gathers);
  if (!next) {
    return std::nullopt;
  }
  const Member peer = layout_.member_in_list(next->peer);
  const Stretch data = call_.kind == Kind::kBroadcast ? whole() : blocks(next->low, next->high);
  Step step = next->gives != gathers ? send(peer, data) : receive(peer, data);
  step.sent_from = gathers ? Area::kResult : own_;
  return step;
}

Turn Stepper::split_level(int level, bool reduces) const {
  const std::optional<Layout::Branch> branch = layout_.branch(level, me_, call_.root);
  const std::optional<Handover> next =
      branch ? handover(branch->line.length, branch->holder, branch->line.index, index_, reduces) : std::nullopt;
  if (!next) {
    return std::nullopt;
  }
  const Member peer = layout_.member_in(level, *branch, next->peer, call_.root);
  if (next->gives != reduces) {
    return send(peer, whole());
  }
  return reduces ? combine(peer) : receive(peer, whole());
}

Turn Stepper::chain() const {
  const std::int32_t pieces = call_.choice.pieces;
  if (index_ > pieces || members_ == 1) {
    return std::nullopt;
  }
  const Member v = from_root();
  return exchange(index_ > 0 && v + 1 < members_ ? part(shifted(1), whole().piece(index_ - 1, pieces)) : Part{},
                  index_ < pieces && v > 0 ? part(shifted(-1), whole().piece(index_, pieces)) : Part{});
}

// Each piece takes a turn for its receive, and one for each dimension from that of the receive upward.
Turn Stepper::pipe_grid() const {
  if (members_ == 1) {
    return std::nullopt;
  }
  const auto coordinate = [&](int dimension) {
    return wrap(layout_.line(dimension, me_).index - layout_.line(dimension, call_.root).index,
                layout_.side(dimension));
  };
  int feeding = layout_.dimensions() - 1;
  while (feeding > 0 && coordinate(feeding) == 0) {
    --feeding;
  }
  const int turns = 1 + layout_.dimensions() - feeding;
  if (index_ / turns >= call_.choice.pieces) {
    return std::nullopt;
  }
  const Stretch data = whole().piece(index_ / turns, call_.choice.pieces);
  const auto neighbour = [&](int dimension, Member direction) {
    const Line line = layout_.line(dimension, me_);
    return layout_.member_in(line, wrap(line.index + direction, line.length));
  };
  if (index_ % turns == 0) {
    return me_ == call_.root ? Step{} : receive(neighbour(feeding, -1), data);
  }
  const int onward = feeding + index_ % turns - 1;
  return coordinate(onward) + 1 < layout_.side(onward) ? send(neighbour(onward, 1), data) : Step{};
}

Step Stepper::around(Member length, Member index, Member ahead, Member behind, Stretch data, bool reduces) const {
  const Member sent = wrap(index - index_ - (reduces ? 1 : 0), length);
  return exchange(part(ahead, data.piece(sent, length)), part(behind, data.piece(wrap(sent - 1, length), length)),
                  reduces ? Arrival::kCombineOnLeft : Arrival::kStore);
}

Turn Stepper::around(int dimension, Stretch data, bool reduces) const {
  const Line line = layout_.line(dimension, me_);
  if (index_ >= line.length - 1) {
    return std::nullopt;
  }
  return around(line.length, line.index, layout_.member_in(line, wrap(line.index + 1, line.length)),
                layout_.member_in(line, wrap(line.index - 1, line.length)), data, reduces);
}

Turn Stepper::scatter_collect() const {
  const int dimensions = layout_.dimensions();
  const bool scatters = phase_ < dimensions;
  const int dimension = scatters ? dimensions - 1 - phase_ : phase_ - dimensions;
  const Line line = layout_.line(dimension, me_);
  const Line roots = layout_.line(dimension, call_.root);
  if (scatters && line.first % line.stride != roots.first % line.stride) {
    return std::nullopt;
  }
  Stretch data = whole();
  for (int higher = dimensions - 1; higher > dimension; --higher) {
    data = data.piece(layout_.line(higher, me_).index, layout_.side(higher));
  }
  if (!scatters) {
    return around(dimension, data, false);
  }
  const std::optional<Handover> next = handover(line.length, roots.index, line.index, index_, false);
  if (!next) {
    return std::nullopt;
  }
  const Member peer = layout_.member_in(line, next->peer);
  data = data.cut(next->low, next->high, line.length);
  return next->gives ? send(peer, data) : receive(peer, data);
}

// The phases: pairs fold into a power of two, those double, and the pairs unfold.
Turn Stepper::doubling() const {
  const auto power = static_cast<Member>(std::bit_floor(static_cast<unsigned>(members_)));
  const Member pairs = members_ - power;
  const bool is_paired = me_ < 2 * pairs;
  const bool sits_out = is_paired && me_ % 2 == 1;
  if (phase_ != 1) {
    if (!is_paired || index_ > 0) {
      return std::nullopt;
    }
    if (phase_ == 0) {
      return sits_out ? send(me_ - 1, whole()) : combine(me_ + 1);
    }
    return sits_out ? receive(me_ - 1, whole()) : send(me_ + 1, whole());
  }
  if (sits_out || index_ >= ceiling_log2(power)) {
    return std::nullopt;
  }
  const Member number = (is_paired ? me_ / 2 : me_ - pairs) ^ (Member{1} << index_);
  const Member peer = number < pairs ? 2 * number : number + pairs;
  return exchange(part(peer, whole()), part(peer, whole()), side_of(peer));
}

// An exclusive scan first moves each input one member up, and is then an inclusive one without the first member.
Turn Stepper::scan() const {
  const bool shifts = call_.is_exclusive && phase_ == 0;
  const Member first = call_.is_exclusive && !shifts ? 1 : 0;
  const Member b = distance();
  if (b == 0 || me_ < first || (shifts && index_ > 0)) {
    return std::nullopt;
  }
  const Part out = me_ + b < members_ ? part(me_ + b, whole()) : Part{};
  const Arrival arrival = shifts ? Arrival::kStore : Arrival::kCombineOnLeft;
  return me_ - b >= first ? exchange(out, part(me_ - b, whole()), arrival) : exchange(out, {});
}

Turn Stepper::ring() const {
  if (index_ >= members_ - 1) {
    return std::nullopt;
  }
  const bool gathers = call_.kind == Kind::kAllgather;
  Step step =
      around(members_, me_, shifted(1), shifted(-1), gathers ? blocks(0, members_) : whole(), !gathers && phase_ == 0);
  step.sent_from = gathers ? Area::kResult : own_;
  step.combined_with = Area::kInput;
  return step;
}

Turn Stepper::reduce_scatter() const {
  if (index_ >= members_ - 1) {
    return std::nullopt;
  }
  const auto piece_of = [&](Member owner) {
    const Elements piece = scattered_piece(whole().count, members_, owner);
    return Stretch{piece.start, piece.count};
  };
  return Step{part(shifted(1), piece_of(shifted(-index_ - 1))), part(shifted(-1), piece_of(shifted(-index_ - 2))), own_,
              Arrival::kCombineOnLeft, Area::kInput};
}

Turn Stepper::ring_dims() const {
  const bool reduces = phase_ < layout_.dimensions();
  const int dimension = reduces ? phase_ : 2 * layout_.dimensions() - 1 - phase_;
  Stretch data = whole();
  for (int lower = 0; lower < dimension; ++lower) {
    data = data.piece(layout_.line(lower, me_).index, layout_.side(lower));
  }
  Turn step = around(dimension, data, reduces);
  if (step) {
    step->combined_with = dimension == 0 ? Area::kInput : Area::kResult;
  }
  return step;
}

Turn Stepper::dissemination() const {
  const Member b = distance();
  return b == 0 ? Turn() : exchange({shifted(b)}, {shifted(-b)});
}

Turn Stepper::bruck() const {
  const Member b = distance();
  if (b == 0) {
    return std::nullopt;
  }
  const Member count = std::min(b, members_ - b);
  return Step{part(shifted(-b), blocks(0, count)), part(shifted(b), blocks(b, b + count)), Area::kResult};
}

Turn Stepper::pairwise() const {
  if (index_ >= members_ - 1) {
    return std::nullopt;
  }
  const Member to = shifted(index_ + 1);
  const Member from = shifted(-index_ - 1);
  return Step{part(to, blocks(to, to + 1)), part(from, blocks(from, from + 1)), Area::kInput};
}

Turn Stepper::turn() const {
  const int levels = layout_.levels();
  switch (call_.choice.algorithm) {
    case kBinomialNear: return binomial_near();
    case kBinomialFar: return binomial_far();
    case kSplit: return split_list();
    case kSplitDims: return split_level(levels - 1 - phase_, false);
    case kChain: return chain();
    case kPipeGrid: return pipe_grid();
    case kScatterCollect: return scatter_collect();
    case kBinomial: return binomial_reduce();
    case kLevels: return phase_ < levels ? split_level(phase_, true) : split_level(2 * levels - 1 - phase_, false);
    case kDoubling: return call_.kind == Kind::kScan ? scan() : doubling();
    case kRing: return call_.kind == Kind::kReduceScatter ? reduce_scatter() : ring();
    case kRingDims: return ring_dims();
    case kDissemination: return dissemination();
    case kBruck: return bruck();
    case kPairwise: return pairwise();
    case kNative: break;
  }
  return std::nullopt;
}

int phases_of(const Layout& layout, const Call& call) {
  const bool is_allreduce = call.kind == Kind::kAllreduce;
  switch (call.choice.algorithm) {
    case kSplitDims:
    case kLevels: return layout.levels() * (is_allreduce ? 2 : 1);
    case kScatterCollect:
    case kRingDims: return 2 * layout.dimensions();
    case kDoubling: return is_allreduce ? 3 : call.is_exclusive ? 2 : 1;
    case kRing: return is_allreduce ? 2 : 1;
    default: return 1;
  }
}

bool has_blocks(Kind kind) {
  return kind == Kind::kAllgather || kind == Kind::kAlltoall || kind == Kind::kGather || kind == Kind::kScatter;
}

}  // namespace

Schedule::Schedule(const Layout& layout, const Call& call)
    : layout_(&layout), call_(call), phases_(phases_of(layout, call)) {
  if (!has_schedule(call.kind, call.choice.algorithm)) {
    throw Error("there is no " + std::string(name_of(call.kind)) + " schedule called " + name_of(call.choice));
  }
  if (has_blocks(call.kind) && call.bytes > values::kLargestInt / layout.members()) {
    throw Error("the blocks of this " + std::string(name_of(call.kind)) + " have more than 2^63 bytes in all");
  }
}

std::optional<Step> Schedule::next(Cursor& cursor) const {
  if (!call_.starts.empty()) [[unlikely]] {
    return next_of_varying_blocks(call_.kind, call_.starts, call_.root, cursor.member, cursor.index);
  }
  while (cursor.phase < phases_) {
    const Turn turn = Stepper(*layout_, call_, cursor).turn();
    if (!turn) {
      ++cursor.phase;
      cursor.index = 0;
      continue;
    }
    ++cursor.index;
    if (turn->send || turn->receive) {
      cursor.has_received = cursor.has_received || turn->receive;
      return turn;
    }
  }
  return std::nullopt;
}

OwnCopy Schedule::own_copy(Member member) const {
  Int slot = has_blocks(call_.kind) ? slot_of(member, member) * call_.bytes : 0;
  Int block = call_.bytes;
  if (!call_.starts.empty()) {
    slot = call_.starts[static_cast<std::size_t>(member)];
    block = call_.starts[static_cast<std::size_t>(member) + 1] - slot;
  }
  switch (call_.kind) {
    case Kind::kAllgather:
    case Kind::kGather: return {0, slot, block};
    case Kind::kAlltoall: return {slot, slot, block};
    case Kind::kScatter: return {slot, slot, member == call_.root ? block : 0};
    case Kind::kScan: return {0, 0, member == 0 && !call_.is_exclusive ? call_.bytes : 0};
    case Kind::kReduce:
    case Kind::kAllreduce:
    case Kind::kReduceScatter: return {0, 0, layout_->members() == 1 ? call_.bytes : 0};
    case Kind::kBroadcast:
    case Kind::kBarrier: break;
  }
  return {};
}

Member Schedule::slot_of(Member owner, Member member) const {
  if (!call_.starts.empty()) {
    return owner;
  }
  if (call_.choice.algorithm == kBruck) {
    return wrap(owner - member, layout_->members());
  }
  return call_.choice.algorithm == kSplit ? layout_->place_in_list(owner) : owner;
}

}  // namespace parlance::collectives
