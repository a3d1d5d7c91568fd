#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::collectives {

/// A member's number within its collective, from 0.
using Member = std::int32_t;

struct Side {
  Member length = 1;
  bool wraps = false;
};

/// Where the members of a collective lie. One serves all of them, and only `of_hosts` takes memory for each.
///
/// The members form a box, whose dimension 0 is the cheapest to cross; sides of 1 are left out. Hosts with unequal
/// numbers of members make no box, so they are one line, in which each host's members are neighbours.
class Layout {
 public:
  /// The members that differ in one coordinate only, as one of them sees it.
  struct Line {
    Member length = 1;
    Member index = 0;  ///< the coordinate of the one who asks
    Member first = 0;  ///< with `stride`, in positions
    Member stride = 1;
  };

  /// One level of a tree that spreads from a root, dearest level first.
  struct Branch {
    Line line;
    Member holder = 0;  ///< the index that is reached first
  };

  /// Members are numbered within a node first, then along dimension 0, 1, ... Throws Error if there are too many.
  static Layout grid(std::span<const Side> sides, Member tasks_per_node = 1);

  /// `fanouts` are the nodes on a leaf switch, the leaf switches under the next level, and so on.
  static Layout switched(std::span<const Member> fanouts, Member tasks_per_node = 1);

  /// `hosts` has an equal number for members of one host. The hosts form a line, in order of their first members.
  static Layout of_hosts(std::span<const std::int32_t> hosts);

  [[nodiscard]] Member members() const { return members_; }
  [[nodiscard]] bool is_grid() const { return is_grid_; }
  [[nodiscard]] bool has_ring() const { return has_ring_; }

  [[nodiscard]] int dimensions() const { return static_cast<int>(dimensions_.size()); }
  [[nodiscard]] Member side(int dimension) const { return dimensions_[static_cast<std::size_t>(dimension)].length; }
  [[nodiscard]] Line line(int dimension, Member member) const;
  [[nodiscard]] Member member_in(const Line& line, Member index) const {
    return member_at(line.first + index * line.stride);
  }

  /// The dimensions, except that unequal hosts still have two: within a host, and between hosts.
  [[nodiscard]] int levels() const { return host_starts_.empty() ? dimensions() : 2; }

  /// Nothing if another member stands for this one at that level.
  [[nodiscard]] std::optional<Branch> branch(int level, Member member, Member root) const;
  [[nodiscard]] Member member_in(int level, const Branch& branch, Member index, Member root) const;

  /// The list that `split` cuts. A node's tasks are neighbours, and a grid's first dimension is the most significant,
  /// which is what keeps the messages of one step off each other's links.
  [[nodiscard]] Member place_in_list(Member member) const;
  [[nodiscard]] Member member_in_list(Member place) const;

 private:
  struct Dimension {
    Member length;
    Member stride;
    Member list_stride;
  };

  Layout() = default;
  void add_dimension(Member length);

  [[nodiscard]] Member position_of(Member member) const {
    return positions_.empty() ? member : positions_[static_cast<std::size_t>(member)];
  }
  [[nodiscard]] Member member_at(Member position) const {
    return by_position_.empty() ? position : by_position_[static_cast<std::size_t>(position)];
  }
  [[nodiscard]] Member host_at(Member position) const;

  Member members_ = 1;
  bool is_grid_ = false;
  bool has_ring_ = false;
  std::vector<Dimension> dimensions_;
  std::vector<Member> positions_;    ///< in the box, by member; empty if each member's position is its number
  std::vector<Member> by_position_;  ///< the inverse
  std::vector<Member> host_starts_;  ///< for unequal hosts only: their first positions, then the member count
};

}  // namespace parlance::collectives
