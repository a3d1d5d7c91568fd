#include "runtime/collectives/algorithms.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "runtime/values/error.h"

namespace parlance::collectives {
namespace {

using enum Algorithm;

constexpr std::array<std::string_view, kKinds> kKindNames{"broadcast", "reduce",        "allreduce", "scan",
                                                          "barrier",   "allgather",     "alltoall",  "gather",
                                                          "scatter",   "reduce-scatter"};

constexpr std::string_view kNativeName = "native";

struct Row {
  Kind kind;
  Algorithm algorithm;
  std::string_view name;
};

/// The first of each kind is its default.
constexpr std::array kRows{
    Row{Kind::kBroadcast, kSplit, "split"},
    Row{Kind::kBroadcast, kSplitDims, "split-dims"},
    Row{Kind::kBroadcast, kBinomialNear, "binomial-near"},
    Row{Kind::kBroadcast, kBinomialFar, "binomial-far"},
    Row{Kind::kBroadcast, kChain, "chain"},
    Row{Kind::kBroadcast, kPipeGrid, "pipe-grid"},
    Row{Kind::kBroadcast, kScatterCollect, "scatter-collect"},
    Row{Kind::kReduce, kLevels, "levels"},
    Row{Kind::kReduce, kBinomial, "binomial"},
    Row{Kind::kAllreduce, kLevels, "levels"},
    Row{Kind::kAllreduce, kDoubling, "doubling"},
    Row{Kind::kAllreduce, kRing, "ring"},
    Row{Kind::kAllreduce, kRingDims, "ring-dims"},
    Row{Kind::kScan, kDoubling, "doubling"},
    Row{Kind::kBarrier, kDissemination, "dissemination"},
    Row{Kind::kAllgather, kRing, "ring"},
    Row{Kind::kAllgather, kBruck, "bruck"},
    Row{Kind::kAlltoall, kPairwise, "pairwise"},
    Row{Kind::kGather, kSplit, "split"},
    Row{Kind::kScatter, kSplit, "split"},
    Row{Kind::kReduceScatter, kRing, "ring"},
};

bool is_pipeline(Algorithm algorithm) { return algorithm == kChain || algorithm == kPipeGrid; }

void append(std::string& list, std::string_view separator, std::string_view item) {
  list += list.empty() ? "" : separator;
  list += item;
}

std::string names_for(Kind kind, std::string_view separator) {
  std::string names;
  for (const Row& row : kRows) {
    if (row.kind == kind) {
      append(names, separator, row.name);
    }
  }
  return names;
}

std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

Kind kind_named(std::string_view name) {
  const auto* const found = std::ranges::find(kKindNames, name);
  if (found == kKindNames.end()) {
    std::string names;
    for (const std::string_view known : kKindNames) {
      append(names, ", ", known);
    }
    throw Error("--collective knows no kind " + in_quotes(name) + "; the kinds are " + names);
  }
  return static_cast<Kind>(found - kKindNames.begin());
}

Algorithm algorithm_named(Kind kind, std::string_view name, bool has_native) {
  if (name == kNativeName && has_native) {
    return kNative;
  }
  for (const Row& row : kRows) {
    if (row.kind == kind && row.name == name) {
      return row.algorithm;
    }
  }
  throw Error("--collective knows no " + std::string(name_of(kind)) + " algorithm " + in_quotes(name) +
              (name == kNativeName ? " without MPI" : "") + "; choose from " + names_for(kind, ", ") +
              (has_native ? ", " + std::string(kNativeName) : ""));
}

std::int32_t parse_pieces(std::string_view text) {
  std::int32_t pieces = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), pieces);
  if (error != std::errc() || end != text.data() + text.size() || pieces < 1 || pieces > kMostPieces) {
    throw Error("--collective needs a number of pieces from 1 to " + std::to_string(kMostPieces) + ", but was given " +
                in_quotes(text));
  }
  return pieces;
}

double ceiling_log2(Member count) { return static_cast<double>(std::bit_width(static_cast<unsigned>(count - 1))); }

}  // namespace

std::string_view name_of(Kind kind) { return kKindNames[static_cast<std::size_t>(kind)]; }

std::string name_of(const Choice& choice) {
  if (choice.algorithm == kNative) {
    return std::string(kNativeName);
  }
  const std::string name(std::ranges::find(kRows, choice.algorithm, &Row::algorithm)->name);
  return is_pipeline(choice.algorithm) ? name + ":" + std::to_string(choice.pieces) : name;
}

bool has_schedule(Kind kind, Algorithm algorithm) {
  return std::ranges::any_of(kRows, [&](const Row& row) { return row.kind == kind && row.algorithm == algorithm; });
}

std::string list_of_algorithms() {
  std::string list;
  for (std::size_t kind = 0; kind < kKinds; ++kind) {
    append(list, ", ", std::string(kKindNames[kind]) + "=" + names_for(static_cast<Kind>(kind), "|"));
  }
  return list;
}

void Choices::add(std::string_view text, bool has_native) {
  for (std::size_t comma = text.find(','); comma != std::string_view::npos; comma = text.find(',')) {
    add_one(text.substr(0, comma), has_native);
    text.remove_prefix(comma + 1);
  }
  add_one(text, has_native);
}

void Choices::add_one(std::string_view text, bool has_native) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw Error("--collective needs KIND=ALGORITHM, such as broadcast=chain:16, but was given " + in_quotes(text));
  }
  const Kind kind = kind_named(text.substr(0, equals));
  text.remove_prefix(equals + 1);
  const std::size_t colon = text.find(':');
  Choice choice{algorithm_named(kind, text.substr(0, colon), has_native)};
  if (colon != std::string_view::npos) {
    if (!is_pipeline(choice.algorithm)) {
      throw Error("--collective was given " + in_quotes(text) +
                  ", but only chain and pipe-grid take a number of pieces");
    }
    choice.pieces = parse_pieces(text.substr(colon + 1));
  }
  choices_[static_cast<std::size_t>(kind)] = choice;
}

double broadcast_crossover(const Layout& layout, double startup_bytes) {
  const double members = layout.members();
  double extra_steps = -ceiling_log2(layout.members());
  for (int dimension = 0; dimension < layout.dimensions(); ++dimension) {
    extra_steps += ceiling_log2(layout.side(dimension)) + layout.side(dimension) - 1;
  }
  const double copies_saved = ceiling_log2(layout.members()) - 2 * (members - 1) / members;
  return copies_saved > 0 ? extra_steps * startup_bytes / copies_saved : std::numeric_limits<double>::infinity();
}

Choice default_choice(Kind kind) { return {std::ranges::find(kRows, kind, &Row::kind)->algorithm}; }

Choice default_choice(Kind kind, const Layout& layout, Int bytes, double startup_bytes) {
  if (kind == Kind::kBroadcast && layout.is_grid() &&
      static_cast<double>(bytes) > broadcast_crossover(layout, startup_bytes)) {
    return {kScatterCollect};
  }
  return kind == Kind::kBroadcast && layout.has_ring() ? Choice{kSplitDims} : default_choice(kind);
}

}  // namespace parlance::collectives
