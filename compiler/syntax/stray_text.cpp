#include "compiler/syntax/stray_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/source/utf8.h"

namespace parlance::syntax {
namespace {

using enum TokenType;

/// A symbol from another language. No valid program has one outside strings and comments.
struct ForeignSymbol {
  std::string_view text;
  std::optional<TokenType> meant;
  std::string_view fix;
};

constexpr std::string_view kRangeFix = "write a range as '{1, ..., 10}', and end a sentence with one period";

constexpr auto kForeignSymbols = std::to_array<ForeignSymbol>({
    {"==", kEqual, "write '=' to compare two values"},
    {"!=", kNotEqual, "write '<>' for \"not equal\""},
    {"=<", kAtMost, "write '<='"},
    {"=>", kAtLeast, "write '>='"},
    {":=", kBe, "write 'let NAME be VALUE while ...'"},
    {"&&", kBoth, "write '/\\' for \"and\" between conditions"},
    {"||", kEither, "write '\\/' for \"or\" between conditions"},
    {"..", kStray, kRangeFix},
    {"%", kMod, "write 'mod' for the remainder"},
    {"^", kPower, "write '**' for a power, or 'xor' for exclusive or"},
    {"~", kNot, "write 'not' for the bitwise complement"},
    {"!", std::nullopt, "a condition cannot be negated; write the opposite test, such as '<>' or 'is not in'"},
    {"?", kStray, "write 'x if CONDITION otherwise y'"},
    {";", kThen, "write 'then' between statements, and '.' after the last"},
    {":", std::nullopt, "leave it out; to group statements, put them between '{' and '}'"},
    {"$", std::nullopt, "write a variable's name alone"},
    {"\\", std::nullopt, "leave it out: a statement may go on over any number of lines"},
    {"_", std::nullopt, "begin a name with a letter"},
});

/// What a word processor or a typeset page has in place of ASCII.
struct Lookalike {
  char32_t code;
  std::string_view name;
  std::string_view ascii;
  TokenType meant;
};

constexpr auto kLookalikes = std::to_array<Lookalike>({
    {U'“', "curly quote", "\"", kString},
    {U'”', "curly quote", "\"", kString},
    {U'„', "curly quote", "\"", kString},
    {U'‘', "curly quote", "\"", kString},
    {U'’', "curly quote", "\"", kString},
    {U'«', "angle quote", "\"", kString},
    {U'»', "angle quote", "\"", kString},
    {U'\'', "single quote", "\"", kString},
    {U'`', "backquote", "\"", kString},
    {U'‐', "Unicode hyphen", "-", kSubtract},
    {U'‑', "non-breaking hyphen", "-", kSubtract},
    {U'‒', "figure dash", "-", kSubtract},
    {U'–', "en dash", "-", kSubtract},
    {U'—', "em dash", "-", kSubtract},
    {U'−', "minus sign", "-", kSubtract},
    {U'…', "ellipsis character", "...", kEllipsis},
    {U'⋯', "ellipsis character", "...", kEllipsis},
    {U'×', "multiplication sign", "*", kMultiply},
    {U'·', "multiplication dot", "*", kMultiply},
    {U'⋅', "multiplication dot", "*", kMultiply},
    {U'∗', "asterisk operator", "*", kMultiply},
    {U'÷', "division sign", "/", kDivide},
    {U'∕', "division slash", "/", kDivide},
    {U'≤', "less-than-or-equal sign", "<=", kAtMost},
    {U'≥', "greater-than-or-equal sign", ">=", kAtLeast},
    {U'≠', "not-equal sign", "<>", kNotEqual},
    {U'≪', "much-less-than sign", "<<", kShiftLeft},
    {U'≫', "much-greater-than sign", ">>", kShiftRight},
    {U'∧', "logical-and sign", "/\\", kBoth},
    {U'∨', "logical-or sign", "\\/", kEither},
    {U'∈', "element-of sign", "is in", kStray},
    {U'∉', "not-an-element-of sign", "is not in", kStray},
    {U'√', "square root sign", "sqrt", kSqrt},
    {U'²', "superscript two", "**2", kStray},
    {U'³', "superscript three", "**3", kStray},
    {U'µ', "micro sign", "microseconds", kStray},
    {U'μ', "Greek mu", "microseconds", kStray},
});

bool is_space(char32_t code) {
  return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200B) || code == 0x2028 ||
         code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x2060 || code == 0x3000 || code == 0xFEFF;
}

/// A byte that is not UTF-8 most likely comes from Windows-1252, or from Latin-1, which is part of it.
char32_t code_of(const source::Character& character, char byte) {
  if (character.code) {
    return *character.code;
  }
  switch (const auto value = static_cast<unsigned char>(byte)) {
    case 0x85: return U'…';
    case 0x91: return U'‘';
    case 0x92: return U'’';
    case 0x93: return U'“';
    case 0x94: return U'”';
    case 0x96: return U'–';
    case 0x97: return U'—';
    default: return value;
  }
}

const Lookalike* find_lookalike(char32_t code) {
  const auto* found = std::ranges::find(kLookalikes, code, &Lookalike::code);
  return found == kLookalikes.end() ? nullptr : found;
}

/// The length of `text` up to and including a closing quote of any shape on the same line.
std::optional<std::uint32_t> length_to_closing_quote(std::string_view text) {
  for (std::uint32_t length = 0; length < text.size() && text[length] != '\n';) {
    const source::Character character = source::first_character(text.substr(length));
    const char32_t code = code_of(character, text[length]);
    length += character.bytes;
    // An apostrophe inside a word closes nothing.
    const bool in_word = length < text.size() && text[length] >= 'a' && text[length] <= 'z';
    const Lookalike* lookalike = find_lookalike(code);
    if (code == '"' || (lookalike != nullptr && lookalike->meant == kString && !in_word)) {
      return length;
    }
  }
  return std::nullopt;
}

class Checker {
 public:
  Checker(std::uint32_t begin, source::Reporter& reporter)
      : begin_(begin), rest_(std::string_view(reporter.file().text()).substr(begin)), reporter_(reporter) {}

  std::optional<StrayText> comment() {
    if (!rest_.starts_with("//") && !rest_.starts_with("/*")) {
      return std::nullopt;
    }
    reporter_.report(source::kForeignSymbol, first(2), fmt::format("'{}' does not start a comment", rest_.substr(0, 2)))
        .fix(rest_[1] == '/' ? "write '#' for a comment, or '/' to divide" : "write '#' before each line of a comment");
    const std::size_t close = rest_[1] == '*' ? rest_.find("*/", 2) : std::string_view::npos;
    return StrayText{.end = first(close == std::string_view::npos ? rest_.find('\n') : close + 2).end};
  }

  std::optional<StrayText> foreign_symbol() {
    const auto* symbol =
        std::ranges::find_if(kForeignSymbols, [&](const ForeignSymbol& each) { return rest_.starts_with(each.text); });
    if (symbol == kForeignSymbols.end()) {
      return std::nullopt;
    }
    const Span span = first(symbol->text.size());
    reporter_.report(source::kForeignSymbol, span, fmt::format("'{}' is not part of the language", symbol->text))
        .fix(std::string(symbol->fix));
    return StrayText{.end = span.end, .type = symbol->meant};
  }

  StrayText bare_version(Span span) {
    reporter_.report(source::kBadNumber, span, fmt::format("the version {} must be a string", reporter_.quote(span)))
        .fix("put the version in double quotes");
    return {.end = span.end, .type = kNumber};
  }

  StrayText two_multipliers(Span span) {
    reporter_.report(source::kBadNumber, span, fmt::format("{} has two multipliers", reporter_.quote(span)))
        .fix("use one of K, M, G, T and E, and put a blank before any word that follows");
    return {.end = span.end, .type = kStray};
  }

  StrayText character() {
    const source::Character character = source::first_character(rest_);
    const char32_t code = code_of(character, rest_.front());
    const Span span = first(character.bytes);
    if (is_space(code)) {
      return {.end = span.end};
    }
    const std::string number = character.code ? fmt::format("U+{:04X}", static_cast<std::uint32_t>(code))
                                              : fmt::format("byte 0x{:02X}", static_cast<unsigned char>(rest_.front()));
    if (const Lookalike* lookalike = find_lookalike(code)) {
      return lookalike_of_ascii(*lookalike, span, number);
    }
    const bool is_visible = character.code && code > ' ' && (code < 0x7F || code > 0xA0);
    reporter_
        .report(source::kStrayCharacter, span,
                fmt::format("{} cannot stand outside a string or a comment",
                            is_visible       ? fmt::format("the character {} ({})", reporter_.quote(span), number)
                            : character.code ? fmt::format("the control character {}", number)
                                             : fmt::format("the {}, which is not UTF-8,", number)))
        .fix(code < 0x80 ? "remove it" : "remove it; names consist of ASCII letters, digits and '_'");
    // One diagnostic will do for a whole word in another script.
    const auto word_end = std::ranges::find_if(rest_.substr(1), [](char byte) { return (byte & 0x80) == 0; });
    return {.end = first(static_cast<std::size_t>(word_end - rest_.begin())).end, .type = kStray};
  }

 private:
  StrayText lookalike_of_ascii(const Lookalike& lookalike, Span span, std::string_view number) {
    const bool is_quote = lookalike.meant == kString;
    reporter_
        .report(source::kStrayCharacter, span,
                fmt::format("the {} ({}) {}", lookalike.name, number,
                            is_quote ? "cannot enclose a string" : "is not part of the language"))
        .fix(fmt::format("write '{}'{}", lookalike.ascii, is_quote ? " at both ends of the string" : " instead"));
    if (!is_quote) {
      return {.end = span.end, .type = lookalike.meant};
    }
    const auto length = length_to_closing_quote(rest_.substr(span.end - begin_));
    return {.end = span.end + length.value_or(0), .type = length ? kString : kStray};
  }

  [[nodiscard]] Span first(std::size_t length) const {
    return {begin_, begin_ + static_cast<std::uint32_t>(std::min(length, rest_.size()))};
  }

  std::uint32_t begin_;
  std::string_view rest_;
  source::Reporter& reporter_;
};

}  // namespace

std::optional<StrayText> check_for_stray_text(const Token& token, TokenType previous, source::Reporter& reporter) {
  Checker checker(token.span.begin, reporter);
  switch (token.type) {
    case kEqual:
    case kBitwiseAnd:
    case kBitwiseOr:
    case kPeriod: return checker.foreign_symbol();
    case kDivide: return checker.comment();
    case kNumber: return previous == kVersion ? std::optional(checker.bare_version(token.span)) : std::nullopt;
    case kTwoMultipliers: return checker.two_multipliers(token.span);
    case kStray: {
      const auto symbol = checker.foreign_symbol();
      return symbol ? symbol : checker.character();
    }
    default: return std::nullopt;
  }
}

}  // namespace parlance::syntax
