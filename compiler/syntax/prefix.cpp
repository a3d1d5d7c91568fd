#include "compiler/syntax/prefix.h"

#include <algorithm>
#include <ranges>

#include "compiler/syntax/recognizer.h"
#include "grammar/ParlanceParser.h"

namespace parlance::syntax {
namespace {

using Types = std::bitset<256>;

/// Only OTHERWISE keeps more than a few readings alive, and there the first is right.
constexpr std::size_t kMostReadings = 8;

/// A level of nesting takes fewer rules than this.
constexpr int kMostFrames = 12 * kMaxNesting;

constexpr int kNever = 1 << 20;

/// What may happen between some point and the end of a rule, or of all the rules under way.
struct Outlook {
  Types first;
  int fewest_tokens = kNever;
  TokenType closer = TokenType::kEnd;  ///< the first of those

  bool operator==(const Outlook&) const = default;
};

Outlook in_turn(const Outlook& one, const Outlook& other) {
  return one.fewest_tokens == 0 ? Outlook{one.first | other.first, other.fewest_tokens, other.closer}
                                : Outlook{one.first, one.fewest_tokens + other.fewest_tokens, one.closer};
}

struct Edge {
  std::uint32_t target = 0;
  Outlook token{.fewest_tokens = 0};  ///< what it reads, if anything
  std::optional<std::uint32_t> rule;  ///< the start of a rule to go through on the way
};

struct State {
  std::vector<Edge> edges;  ///< none at the end of a rule
  Outlook outlook;
};

Edge read_edge(const antlr4::atn::Transition& transition) {
  const auto number = [](const antlr4::atn::ATNState* state) { return static_cast<std::uint32_t>(state->stateNumber); };
  if (const auto* call = dynamic_cast<const antlr4::atn::RuleTransition*>(&transition)) {
    return {.target = number(call->followState), .rule = number(call->target)};
  }
  Edge edge{.target = number(transition.target)};
  if (!transition.isEpsilon()) {
    // The last, so that a missing value is a number and not a name.
    for (const ssize_t type : transition.label().toList()) {
      edge.token = {edge.token.first.set(static_cast<std::size_t>(type)), 1, static_cast<TokenType>(type)};
    }
  }
  return edge;
}

struct Network {
  Network() {
    const grammar::ParlanceParser parser(nullptr);
    const antlr4::atn::ATN& atn = parser.getATN();
    states.resize(atn.states.size());
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (dynamic_cast<const antlr4::atn::RuleStopState*>(atn.states[i]) != nullptr) {
        states[i].outlook.fewest_tokens = 0;
      } else if (atn.states[i] != nullptr) {
        for (const auto& transition : atn.states[i]->transitions) {
          states[i].edges.push_back(read_edge(*transition));
        }
      }
    }
    const auto start_of = [&](std::size_t rule) {
      return static_cast<std::uint32_t>(atn.ruleToStartState[rule]->stateNumber);
    };
    declaration = start_of(grammar::ParlanceParser::RuleDeclaration);
    chain = start_of(grammar::ParlanceParser::RuleChain);
    while (improve_outlooks()) {
    }
  }

  bool improve_outlooks() {
    bool has_changed = false;
    for (State& state : std::views::reverse(states)) {
      const Outlook before = state.outlook;
      for (const Edge& edge : state.edges) {
        const Outlook way = in_turn(edge.rule ? states[*edge.rule].outlook : edge.token, states[edge.target].outlook);
        state.outlook.first |= way.first;
        if (way.fewest_tokens < state.outlook.fewest_tokens) {
          state.outlook = {state.outlook.first, way.fewest_tokens, way.closer};
        }
      }
      has_changed = has_changed || state.outlook != before;
    }
    return has_changed;
  }

  std::vector<State> states;
  std::uint32_t declaration = 0;
  std::uint32_t chain = 0;
};

const Network& network() {
  static const Network the_network;
  return the_network;
}

}  // namespace

struct Prefix::Frame {
  Reading resumption;
  Outlook outlook;
  int depth = 0;

  static Outlook outlook_of(const Reading& reading) {
    const Outlook& own = network().states[reading.state].outlook;
    return reading.caller ? in_turn(own, reading.caller->outlook) : own;
  }
};

Prefix::Step Prefix::take(TokenType type) {
  if (advance(readings_, type)) {
    return Step::kGoesOn;
  }
  if (closer()) {
    return Step::kRefused;
  }
  if (type == TokenType::kPeriod && !readings_.empty()) {
    readings_.clear();
    return Step::kGoesOn;
  }
  if (advance({{network().chain}}, type)) {
    has_sentence_ = true;
    return Step::kBeginsSentence;
  }
  return advance({{network().declaration}}, type) ? Step::kBeginsDeclaration : Step::kRefused;
}

bool Prefix::advance(const std::vector<Reading>& from, TokenType type) {
  const std::vector<State>& states = network().states;
  const auto bit = static_cast<std::size_t>(type);
  const auto may_take = [&](const Outlook& outlook, const Frame* caller) {
    return outlook.first[bit] || (outlook.fewest_tokens == 0 && caller != nullptr && caller->outlook.first[bit]);
  };
  struct Pending {
    Reading reading;
    bool has_taken = false;
  };
  std::vector<Pending> pending;
  pending.reserve(kMostReadings);
  for (const Reading& reading : std::views::reverse(from)) {
    if (may_take(states[reading.state].outlook, reading.caller.get())) {
      pending.push_back({reading});
    }
  }
  std::vector<Reading> reached;
  while (!pending.empty() && reached.size() < kMostReadings) {
    const auto [reading, has_taken] = std::move(pending.back());
    pending.pop_back();
    const std::vector<Edge>& edges = states[reading.state].edges;
    if (has_taken) {
      if (std::ranges::find(reached, reading) == reached.end()) {
        reached.push_back(reading);
      }
      continue;
    }
    if (edges.empty()) {
      pending.push_back({reading.caller->resumption});
    }
    for (const Edge& edge : std::views::reverse(edges)) {
      const Outlook& first = edge.rule ? states[*edge.rule].outlook : edge.token;
      if (!first.first[bit] &&
          (first.fewest_tokens > 0 || !may_take(states[edge.target].outlook, reading.caller.get()))) {
        continue;
      }
      const Reading next{edge.target, reading.caller};
      if (!edge.rule) {
        pending.push_back({next, first.fewest_tokens > 0});
      } else if (const int depth = reading.caller ? reading.caller->depth + 1 : 0; depth < kMostFrames) {
        pending.push_back({{*edge.rule, std::make_shared<const Frame>(Frame{next, Frame::outlook_of(next), depth})}});
      }
    }
  }
  if (reached.empty()) {
    return false;
  }
  readings_ = std::move(reached);
  return true;
}

TokenSet Prefix::expected() const {
  Types types;
  for (const Reading& reading : readings_) {
    types |= Frame::outlook_of(reading).first;
  }
  if (!closer()) {
    types |= network().states[network().chain].outlook.first;
    types |= has_sentence_ ? Types() : network().states[network().declaration].outlook.first;
    types[static_cast<std::size_t>(TokenType::kPeriod)] = !readings_.empty();
  }
  TokenSet expected;
  for (std::size_t bit = 0; bit < types.size(); ++bit) {
    if (types[bit]) {
      expected.insert(static_cast<TokenType>(bit));
    }
  }
  return expected;
}

std::optional<TokenType> Prefix::closer() const {
  Outlook best;
  for (const Reading& reading : readings_) {
    if (const Outlook outlook = Frame::outlook_of(reading); outlook.fewest_tokens < best.fewest_tokens) {
      best = outlook;
    }
  }
  return readings_.empty() || best.fewest_tokens == 0 ? std::nullopt : std::optional(best.closer);
}

}  // namespace parlance::syntax
