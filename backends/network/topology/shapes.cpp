#include "backends/network/topology/shapes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "backends/network/topology/families.h"
#include "backends/network/topology/user_text.h"
#include "compiler/source/spelling.h"
#include "runtime/values/error.h"

namespace parlance::network {
namespace {

using collectives::Side;

/// Only sides and levels of 1 can make more.
constexpr std::size_t kMostNumbers = 64;
constexpr Node kMostCubeDimensions = 30;
constexpr Int kMostTreeLinks = Int{1} << 60;

/// A shape in lower case and without blanks around it, and what follows its colon.
struct Request {
  std::string shape;
  std::string_view sizes;
  Tie tie;
};

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  if (parts.size() > kMostNumbers) {
    throw Error(fmt::format("has more than {} numbers", kMostNumbers));
  }
  return parts;
}

Node number(std::string_view text, Node least = 1, Node most = kMostNodes) {
  if (text.empty()) {
    throw Error("lacks a number");
  }
  Node value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
    throw Error(fmt::format("has {} where a whole number from {} to {} belongs", in_quotes(text), least, most));
  }
  return value;
}

/// A `count` of 0 allows any.
std::vector<Node> numbers(std::string_view text, char separator, std::size_t count = 0) {
  std::vector<Node> values;
  for (const std::string_view part : split(text, separator)) {
    values.push_back(number(part));
  }
  if (count != 0 && values.size() != count) {
    throw Error(fmt::format("needs {} numbers, not {}", count, values.size()));
  }
  return values;
}

Node product(std::span<const Node> factors, std::string_view what = "nodes") {
  Int result = 1;
  for (const Node factor : factors) {
    result *= factor;
    if (result > kMostNodes) {
      throw Error(fmt::format("has more than {} {}, which is the limit", kMostNodes, what));
    }
  }
  return static_cast<Node>(result);
}

SharedTopology grid_of(const Request& request, std::vector<Side> sides) {
  std::vector<Node> lengths(sides.size());
  std::ranges::transform(sides, lengths.begin(), &Side::length);
  product(lengths);
  return make_grid(request.shape, std::move(sides), request.tie);
}

template <bool kWraps>
SharedTopology read_uniform_grid(const Request& request) {
  std::vector<Side> sides;
  for (const Node length : numbers(request.sizes, 'x')) {
    sides.push_back({length, kWraps});
  }
  return grid_of(request, std::move(sides));
}

template <bool kWraps>
SharedTopology read_line(const Request& request) {
  return grid_of(request, {{number(request.sizes), kWraps}});
}

SharedTopology read_grid(const Request& request) {
  std::vector<Side> sides;
  for (const std::string_view part : split(request.sizes, 'x')) {
    const bool wraps = part.ends_with('w');
    sides.push_back({number(part.substr(0, part.size() - (wraps ? 1 : 0))), wraps});
  }
  return grid_of(request, std::move(sides));
}

SharedTopology read_hypercube(const Request& request) {
  const auto dimensions = static_cast<std::size_t>(number(request.sizes, 0, kMostCubeDimensions));
  return grid_of(request, dimensions == 0 ? std::vector{Side{1}} : std::vector(dimensions, Side{2}));
}

SharedTopology read_xnet(const Request& request) {
  const std::vector<Node> sides = numbers(request.sizes, 'x', 2);
  if (std::ranges::min(sides) < 3) {
    throw Error("has a side below 3, so its nodes would not have eight different neighbours");
  }
  product(sides);
  return make_xnet(request.shape, sides[0], sides[1]);
}

SharedTopology read_router(const Request& request) {
  const std::vector<Node> sides = numbers(request.sizes, 'x', 2);
  product(sides);
  return make_router(request.shape, sides[0], sides[1]);
}

SharedTopology read_crossbar(const Request& request) {
  return make_fat_tree(request.shape, std::array{FatTreeLevel{number(request.sizes), 1}});
}

SharedTopology read_fat_tree(const Request& request) {
  const std::vector<std::string_view> lists = split(request.sizes, '/');
  if (lists.size() != 2) {
    throw Error("needs two lists with a / between them");
  }
  const std::vector<Node> children = numbers(lists[0], ',');
  const std::vector<Node> parents = numbers(lists[1], ',');
  if (children.size() != parents.size()) {
    throw Error(fmt::format("has lists of unequal length, {} and {}", children.size(), parents.size()));
  }
  if (parents[0] != 1) {
    throw Error(fmt::format("gives each node {} links, but the first number after the / must be 1", parents[0]));
  }
  product(parents, "top switches");
  Int level_links = product(children);
  Int links = 0;
  std::vector<FatTreeLevel> levels;
  for (std::size_t level = 0; level < children.size(); ++level) {
    levels.push_back({children[level], parents[level]});
    level_links *= parents[level];
    links += level_links;
    if (links > kMostTreeLinks) {
      throw Error(fmt::format("has more than {} links, which is the limit", kMostTreeLinks));
    }
    level_links /= children[level];
  }
  return make_fat_tree(request.shape, levels);
}

SharedTopology read_dragonfly(const Request& request) {
  const std::vector<Node> given = numbers(request.sizes, ',', 4);
  const DragonflySizes sizes{given[0], given[1], given[2], given[3]};
  if (sizes.routers_per_group < 2) {
    throw Error("has 1 router in a group, but needs 2 or more");
  }
  const Int most_groups = Int{sizes.routers_per_group} * sizes.global_ports + 1;
  if (sizes.groups < 2 || sizes.groups > most_groups) {
    throw Error(fmt::format("has {} as its number of groups, but its global ports can join from 2 to {}", sizes.groups,
                            most_groups));
  }
  product(std::array{sizes.nodes_per_router, sizes.routers_per_group, sizes.groups});
  return make_dragonfly(request.shape, sizes);
}

struct Kind {
  std::string_view example;
  std::string_view meaning;
  SharedTopology (*read)(const Request&);

  [[nodiscard]] std::string_view name() const { return example.substr(0, example.find(':')); }
};

constexpr std::array kKinds{
    Kind{"torus:8x8x4", "any number of sides, all wrapped", &read_uniform_grid<true>},
    Kind{"mesh:16x8", "any number of sides, none wrapped", &read_uniform_grid<false>},
    Kind{"grid:6wx4", "any number of sides, of which those with a w are wrapped", &read_grid},
    Kind{"ring:8", "the nodes of one wrapped side", &read_line<true>},
    Kind{"line:7", "the nodes of one side", &read_line<false>},
    Kind{"hypercube:4", "the dimensions, so 4 makes 16 nodes", &read_hypercube},
    Kind{"xnet:128x128", "the two sides of a torus with diagonals", &read_xnet},
    Kind{"router:128x128", "the two sides of an array whose 4x4 clusters each share a line", &read_router},
    Kind{"crossbar:7", "the nodes on one switch", &read_crossbar},
    Kind{"fattree:4,4/1,2", "from the bottom up, each switch's children / each child's parents", &read_fat_tree},
    Kind{"dragonfly:2,2,2,4", "nodes on a router, routers in a group, a router's global ports, groups",
         &read_dragonfly},
};

}  // namespace

std::shared_ptr<const Topology> parse_shape(std::string_view text, Tie tie) {
  const std::string shape = source::to_lower(trimmed(text));
  const std::size_t name_end = std::min(shape.find_first_of(":0123456789"), shape.size());
  const std::string_view name = trimmed(std::string_view(shape).substr(0, name_end));
  const auto* const kind = std::ranges::find(kKinds, name, &Kind::name);
  if (kind == kKinds.end()) {
    std::array<std::string_view, kKinds.size()> names;
    std::ranges::transform(kKinds, names.begin(), &Kind::name);
    throw Error(fmt::format("the shape {} does not start with a known kind, as torus:8x8x4 does; {}", in_quotes(text),
                            suggestion(name, names, "kinds")));
  }
  try {
    if (shape.find(':') != name.size()) {
      throw Error(fmt::format("needs a colon right after '{}'", name));
    }
    return kind->read({shape, std::string_view(shape).substr(name.size() + 1), tie});
  } catch (const Error& error) {
    throw Error(fmt::format("the shape {} {}; write it like {} ({})", in_quotes(text), error.what(), kind->example,
                            kind->meaning));
  }
}

std::string default_shape(Int nodes) {
  if (nodes < 1 || nodes > kMostNodes) {
    throw Error(fmt::format("a shape has from 1 to {} nodes, not {}", kMostNodes, nodes));
  }
  // Longest side first, so the least array also has the least middle side among those that tie.
  std::array<Int, 3> best{nodes, 1, 1};
  for (Int shortest = 1; shortest * shortest * shortest <= nodes; ++shortest) {
    if (nodes % shortest != 0) {
      continue;
    }
    const Int area = nodes / shortest;
    for (Int middle = shortest; middle * middle <= area; ++middle) {
      if (area % middle == 0) {
        best = std::min(best, {area / middle, middle, shortest});
      }
    }
  }
  // Shortest first, as a program that deals a power of two to its dimensions has them.
  return fmt::format("torus:{}x{}x{}", best[2], best[1], best[0]);
}

std::string shape_help() {
  std::string text;
  for (const Kind& kind : kKinds) {
    text += fmt::format("  {:<19}{}\n", kind.example, kind.meaning);
  }
  return text;
}

}  // namespace parlance::network
