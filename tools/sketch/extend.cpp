// Rules are written as statements and evaluated like any other, so what is offered is what the program will do.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "compiler/source/spelling.h"
#include "compiler/syntax/lexer.h"
#include "runtime/values/error.h"
#include "tools/sketch/guesses.h"
#include "tools/sketch/tour.h"

namespace parlance::sketch {
namespace {

constexpr std::size_t kMostRules = 8;

/// One that no parameter, LET or FOR EACH in the text has taken, since the message's size may use that.
std::string free_variable(std::string_view text) {
  using syntax::TokenType;
  const source::SourceFile file({}, std::string(text));
  source::Reporter reporter(file);
  const std::vector<syntax::Token> tokens = syntax::tokenize(reporter);
  std::set<std::string> taken;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const TokenType next = tokens[i + 1].type;
    if (next == TokenType::kBe || next == TokenType::kIn ||
        (next == TokenType::kIs && tokens[i + 2].type == TokenType::kString)) {
      taken.insert(source::to_lower(file.text(tokens[i].span)));
    }
  }
  std::string name = "t";
  for (int number = 1; taken.contains(name); ++number) {
    name = number == 1 ? "src" : fmt::format("src{}", number);
  }
  return name;
}

/// What follows TASK or TASKS.
std::string peers_of(const Guess& guess) {
  return guess.peers.size() == 1 ? guess.peers.front() : fmt::format("{{{}}}", fmt::join(guess.peers, ", "));
}

std::vector<Arrow> arrows_of(const Guess& guess, const std::string& t, Int tasks) {
  const std::string senders = guess.only_sender         ? fmt::format("task {}", *guess.only_sender)
                              : guess.condition.empty() ? "all tasks " + t
                                                        : fmt::format("tasks {} such that {}", t, guess.condition);
  const ir::Compilation compilation =
      ir::compile("rule", fmt::format("{} send a message to {}", senders,
                                      guess.peers.empty() ? "all other tasks" : "tasks " + peers_of(guess)));
  if (!compilation.program) {
    throw std::logic_error("a rule does not compile: " + compilation.diagnostics.front().message);
  }
  return tour(*compilation.program, tasks, {}).begin()->second.arrows;
}

struct Rule {
  Guess guess;
  std::vector<Arrow> arrows;
  bool skips_no_arrow = false;
};

nlohmann::json json_of(const Rule& rule, const std::string& t) {
  const Guess& guess = rule.guess;
  nlohmann::json node;
  node["name"] = guess.name;
  node["arrows"] = rule.arrows;
  node["asynchronous"] = guess.is_asynchronous;
  nlohmann::json& senders = node["tasks"];
  if (guess.only_sender) {
    senders["kind"] = "one";
    senders["task"] = std::to_string(*guess.only_sender);
  } else {
    senders["kind"] = guess.condition.empty() ? "all" : "such_that";
    if (!guess.peers.empty()) {
      senders["variable"] = t;
    }
    if (!guess.condition.empty()) {
      senders["condition"] = guess.condition;
    }
  }
  const std::string peers = guess.peers.empty() ? "all other tasks" : peers_of(guess);
  node["formula"] = guess.condition.empty() ? peers : fmt::format("{}, where {}", peers, guess.condition);
  node["peers"]["kind"] = guess.peers.empty() ? "others" : peers.starts_with('{') ? "listed" : "one";
  if (!guess.peers.empty()) {
    node["peers"][peers.starts_with('{') ? "ranges" : "task"] = peers;
  }
  return node;
}

std::vector<Arrow> checked_and_sorted(std::span<const Arrow> arrows, Int tasks) {
  const std::set<Arrow> distinct(arrows.begin(), arrows.end());
  if (distinct.empty()) {
    throw Error("there is no arrow to extend");
  }
  for (const auto& [from, to] : distinct) {
    if (std::min(from, to) < 0 || std::max(from, to) >= tasks) {
      throw Error(fmt::format("the arrow from {} to {} is not between two of the {} tasks", from, to, tasks));
    }
  }
  return {distinct.begin(), distinct.end()};
}

}  // namespace

nlohmann::json extend(std::span<const Arrow> arrows, Int tasks, std::optional<Int> period, std::string_view text) {
  check_task_count(tasks);
  if (period && (*period < 1 || *period > kMaxTasks)) {
    throw Error(fmt::format("the period must be from 1 to {}", kMaxTasks));
  }
  const std::vector<Arrow> drawn = checked_and_sorted(arrows, tasks);
  const std::string t = free_variable(text);
  std::vector<Rule> rules;
  for (Guess& guess : period ? std::vector{periodic_guess_for(drawn, *period, t)} : guesses_for(drawn, tasks, t)) {
    const auto is_same = [&](const Rule& rule) {
      return rule.guess.peers == guess.peers && rule.guess.condition == guess.condition &&
             rule.guess.only_sender == guess.only_sender;
    };
    std::vector<Arrow> all = arrows_of(guess, t, tasks);
    if (std::ranges::includes(all, drawn) && std::ranges::none_of(rules, is_same)) {
      const bool skips_no_arrow =
          std::equal(drawn.begin(), drawn.end(), std::ranges::lower_bound(all, Arrow(drawn[0].first, 0)));
      rules.push_back({std::move(guess), std::move(all), skips_no_arrow});
    }
  }
  // People draw a pattern's arrows in order, so a rule that has others between them is less likely.
  std::ranges::stable_partition(rules, &Rule::skips_no_arrow);
  rules.resize(std::min(rules.size(), kMostRules));
  nlohmann::json answer;
  answer["rules"] = nlohmann::json::array();
  for (const Rule& rule : rules) {
    answer["rules"].push_back(json_of(rule, t));
  }
  return answer;
}

}  // namespace parlance::sketch
