#include "compiler/syntax/recognizer.h"

#include <deque>
#include <utility>

#include "compiler/syntax/tree_reader.h"

namespace parlance::syntax {
namespace {

using Parser = grammar::ParlanceParser;

/// Unwinds the parser. It is none of ANTLR's exceptions, so no rule catches it.
struct Abandon {
  Recognizer::Failure failure;
};

/// ANTLR's view of one of our tokens, at a fraction of the size of its own.
class TokenView final : public antlr4::Token {
 public:
  TokenView(TokenType type, std::size_t index) : type_(type), index_(static_cast<std::uint32_t>(index)) {}

  [[nodiscard]] std::size_t getType() const override {
    return type_ == TokenType::kEnd ? antlr4::Token::EOF : static_cast<std::size_t>(type_);
  }
  [[nodiscard]] std::size_t getTokenIndex() const override { return index_; }
  [[nodiscard]] std::string getText() const override { return std::string(spelling_of(type_)); }
  [[nodiscard]] std::string toString() const override { return getText(); }
  [[nodiscard]] std::size_t getLine() const override { return 0; }
  [[nodiscard]] std::size_t getCharPositionInLine() const override { return 0; }
  [[nodiscard]] std::size_t getChannel() const override { return DEFAULT_CHANNEL; }
  [[nodiscard]] std::size_t getStartIndex() const override { return 0; }
  [[nodiscard]] std::size_t getStopIndex() const override { return 0; }
  [[nodiscard]] antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  [[nodiscard]] antlr4::CharStream* getInputStream() const override { return nullptr; }

 private:
  TokenType type_;
  std::uint32_t index_;
};

/// The tokens from some point on. Views are made as the parser reaches them.
class TokenWindow final : public antlr4::TokenStream {
 public:
  explicit TokenWindow(const std::vector<syntax::Token>& tokens) : tokens_(tokens) {}

  void open_at(std::size_t start) {
    views_.clear();
    start_ = index_ = start;
  }

  [[nodiscard]] antlr4::Token* get(std::size_t index) const override {
    index = std::min(index, tokens_.size() - 1);
    for (std::size_t next = start_ + views_.size(); next <= index; ++next) {
      views_.emplace_back(tokens_[next].type, next);
    }
    return index < start_ ? nullptr : &views_[index - start_];
  }

  antlr4::Token* LT(ssize_t ahead) override {
    return ahead < 0 && index_ == start_ ? nullptr
                                         : get(index_ + static_cast<std::size_t>(ahead > 0 ? ahead - 1 : ahead));
  }

  std::size_t LA(ssize_t ahead) override { return LT(ahead)->getType(); }
  void consume() override { ++index_; }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::size_t index() override { return index_; }
  void seek(std::size_t index) override { index_ = index; }
  std::size_t size() override { return tokens_.size(); }
  [[nodiscard]] antlr4::TokenSource* getTokenSource() const override { return nullptr; }

  // Only ANTLR's own messages want text.
  [[nodiscard]] std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval& /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext* /*context*/) override { return {}; }
  std::string getText(antlr4::Token* /*start*/, antlr4::Token* /*stop*/) override { return {}; }

 private:
  const std::vector<syntax::Token>& tokens_;
  mutable std::deque<TokenView> views_;
  std::size_t start_ = 0;
  std::size_t index_ = 0;
};

/// Gives up at the first error. ANTLR knows only what the failing rule wanted, not the optional parts that were passed
/// over on the way to it, so this notes every choice made at the latest token.
class GiveUp final : public antlr4::ANTLRErrorStrategy {
 public:
  void reset(antlr4::Parser* /*parser*/) override { states_.clear(); }

  void sync(antlr4::Parser* parser) override { note(parser->getTokenStream()->index(), parser->getState()); }

  antlr4::Token* recoverInline(antlr4::Parser* parser) override {
    sync(parser);
    throw Abandon{Recognizer::Failure::kUnexpectedToken};
  }

  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override {
    const auto* dead_end = dynamic_cast<const antlr4::NoViableAltException*>(&error);
    const std::size_t index = error.getOffendingToken()->getTokenIndex();
    // A choice on two tokens failed at the second.
    if (dead_end != nullptr && index > parser->getTokenStream()->index()) {
      for (const auto& configuration : dead_end->getDeadEndConfigs()->configs) {
        note(index, configuration->state->stateNumber);
      }
      parser->getTokenStream()->seek(index);
    }
    throw Abandon{Recognizer::Failure::kUnexpectedToken};
  }

  void recover(antlr4::Parser* /*parser*/, std::exception_ptr /*error*/) override {}
  bool inErrorRecoveryMode(antlr4::Parser* /*parser*/) override { return false; }
  void reportMatch(antlr4::Parser* /*parser*/) override {}

  [[nodiscard]] TokenSet expected_at(std::size_t index, const antlr4::atn::ATN& network) const {
    TokenSet expected;
    if (index != index_) {
      return expected;
    }
    for (const std::size_t state : states_) {
      for (const ssize_t type : network.nextTokens(network.states[state]).toList()) {
        if (type > 0) {
          expected.insert(static_cast<TokenType>(type));
        }
      }
    }
    return expected;
  }

 private:
  void note(std::size_t index, std::size_t state) {
    if (index != index_) {
      states_.clear();
      index_ = index;
    }
    states_.push_back(state);
  }

  std::size_t index_ = 0;
  std::vector<std::size_t> states_;
};

class NestingLimit final : public antlr4::tree::ParseTreeListener {
 public:
  void enterEveryRule(antlr4::ParserRuleContext* context) override {
    // Generators stand side by side, but each is a loop inside the one before.
    if (context->getRuleIndex() == Parser::RuleGenerator && std::exchange(depths_.back().has_generator, true)) {
      ++depths_.back().levels;
    }
    Depth depth = context->parent == nullptr ? Depth{} : depths_.back();
    depth.has_generator = false;
    if (is_level(context, depth.in_guard) && ++depth.levels > kMaxNesting) {
      throw Abandon{Recognizer::Failure::kTooDeep};
    }
    depth.in_guard = depth.in_guard || context->getRuleIndex() == Parser::RuleGuard;
    depths_.push_back(depth);
  }

  void exitEveryRule(antlr4::ParserRuleContext* /*context*/) override { depths_.pop_back(); }
  void visitTerminal(antlr4::tree::TerminalNode* /*node*/) override {}
  void visitErrorNode(antlr4::tree::ErrorNode* /*node*/) override {}

 private:
  struct Depth {
    int levels = 0;
    bool in_guard = false;  ///< inside the condition of a conditional value
    bool has_generator = false;
  };

  static std::size_t rule_above(antlr4::tree::ParseTree* node, int generations) {
    for (; generations > 0 && node->parent != nullptr; --generations) {
      node = node->parent;
    }
    return static_cast<antlr4::RuleContext*>(node)->getRuleIndex();
  }

  /// Every cycle in the grammar has a level, but what a reader sees as one, like `FOR ... {` or `-(`, counts once.
  static bool is_level(antlr4::ParserRuleContext* context, bool in_guard) {
    switch (context->getRuleIndex()) {
      case Parser::RuleBody:
      case Parser::RuleEnclosed:
      case Parser::RuleEnclosedCondition:
      case Parser::RuleRange: return true;
      case Parser::RuleBlock: return rule_above(context, 2) != Parser::RuleBody;
      case Parser::RuleGuard: return in_guard;
      case Parser::RuleFactor:
        return rule_above(context, 1) == Parser::RuleFactor && rule_above(context, 2) == Parser::RuleFactor;
      default: return false;
    }
  }

  std::vector<Depth> depths_;
};

}  // namespace

class Recognizer::Implementation {
 public:
  Implementation(const source::SourceFile& file, const std::vector<Token>& tokens, Prediction prediction)
      : window_(tokens), reader_(file, tokens) {
    parser_.removeErrorListeners();
    parser_.setErrorHandler(strategy_);
    parser_.addParseListener(&limit_);
    parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        prediction == Prediction::kSll ? antlr4::atn::PredictionMode::SLL : antlr4::atn::PredictionMode::LL);
  }

  template <typename Node, typename Context>
  Result<Node> run(std::size_t start, Context* (Parser::*rule)()) {
    parser_.reset();
    window_.open_at(start);
    try {
      return reader_.read((parser_.*rule)());
    } catch (const Abandon& abandon) {
      return abandon.failure;
    }
  }

  std::size_t position() { return window_.index(); }

  TokenSet expected() { return strategy_->expected_at(position(), parser_.getATN()); }

 private:
  TokenWindow window_;
  TreeReader reader_;
  std::shared_ptr<GiveUp> strategy_ = std::make_shared<GiveUp>();
  NestingLimit limit_;
  Parser parser_{&window_};
};

Recognizer::Recognizer(const source::SourceFile& file, const std::vector<Token>& tokens, Prediction prediction)
    : implementation_(std::make_unique<Implementation>(file, tokens, prediction)) {}

Recognizer::~Recognizer() = default;

Recognizer::Result<Declaration> Recognizer::declaration(std::size_t start) {
  return implementation_->run<Declaration>(start, &Parser::declaration);
}

Recognizer::Result<Sentence> Recognizer::sentence(std::size_t start) {
  return implementation_->run<Sentence>(start, &Parser::chain);
}

std::size_t Recognizer::position() const { return implementation_->position(); }

TokenSet Recognizer::expected() const { return implementation_->expected(); }

}  // namespace parlance::syntax
