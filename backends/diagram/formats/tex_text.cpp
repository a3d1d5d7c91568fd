#include "backends/diagram/formats/tex_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "compiler/source/utf8.h"

namespace parlance::diagram {
namespace {

constexpr char32_t kReplacement = U'\uFFFD';

struct Symbol {
  char32_t code;
  std::string_view command;
};

// None of these needs a font that TeX would first have to make as a bitmap.
constexpr auto kSymbols = std::to_array<Symbol>({
    {U'#', R"(\#)"},
    {U'%', R"(\%)"},
    {U'&', R"(\&)"},
    {U'<', "$<$"},
    {U'>', "$>$"},
    {U'|', "$|$"},
    {U'`', R"(\`{})"},
    {U'\u00A0', "~"},
    {U'\u2009', R"(\,)"},
    {U'\u202F', R"(\,)"},
    {U'×', R"($\times$)"},
    {U'·', R"($\cdot$)"},
    {U'±', R"($\pm$)"},
    {U'°', R"($^\circ$)"},
    {U'−', "$-$"},
    {U'–', R"(\textendash{})"},
    {U'—', R"(\textemdash{})"},
    {U'…', R"(\ldots{})"},
    {U'⋮', R"($\vdots$)"},
    {U'→', R"($\rightarrow$)"},
    {U'←', R"($\leftarrow$)"},
    {U'↓', R"($\downarrow$)"},
    {U'≤', R"($\leq$)"},
    {U'≥', R"($\geq$)"},
    {U'≠', R"($\neq$)"},
    {U'≈', R"($\approx$)"},
    {U'‘', "{`}"},
    {U'’', "{'}"},
    {U'“', "{``}"},
    {U'”', "{''}"},
    {U'\u00B5', R"($\mu$)"},
    {U'\u03BC', R"($\mu$)"},
    {U'α', R"($\alpha$)"},
    {U'β', R"($\beta$)"},
    {U'γ', R"($\gamma$)"},
    {U'λ', R"($\lambda$)"},
    {U'π', R"($\pi$)"},
    {U'Δ', R"($\Delta$)"},
    {U'Σ', R"($\Sigma$)"},
    {U'ß', R"(\ss{})"},
    {U'æ', R"(\ae{})"},
    {U'Æ', R"(\AE{})"},
    {U'ø', R"(\o{})"},
    {U'Ø', R"(\O{})"},
    {U'ł', R"(\l{})"},
    {U'Ł', R"(\L{})"},
});

struct Accent {
  char command;
  std::u32string_view accented;
  std::string_view plain;
};

constexpr auto kAccents = std::to_array<Accent>({
    {'`', U"àèìòùÀÈÌÒÙ", "aeiouAEIOU"},
    {'\'', U"áéíóúýćńśźÁÉÍÓÚÝĆŃŚŹ", "aeiouycnszAEIOUYCNSZ"},
    {'^', U"âêîôûÂÊÎÔÛ", "aeiouAEIOU"},
    {'"', U"äëïöüÿÄËÏÖÜ", "aeiouyAEIOU"},
    {'~', U"ãñõÃÑÕ", "anoANO"},
    {'v', U"čěňřšžČĚŇŘŠŽ", "cenrszCENRSZ"},
    {'c', U"çşÇŞ", "csCS"},
    {'r', U"åůÅŮ", "auAU"},
});

bool is_blank(char32_t code) { return code <= ' ' || (code >= 0x7F && code < 0xA0); }

std::string spelling_of(char32_t code) {
  if (const auto* symbol = std::ranges::find(kSymbols, code, &Symbol::code); symbol != kSymbols.end()) {
    return std::string(symbol->command);
  }
  if (code < 0x80) {
    const auto letter = static_cast<char>(code);
    // Only the typewriter font has these at their ASCII places in every encoding.
    if (std::string_view(R"(\{}$^_~")").find(letter) != std::string_view::npos) {
      return fmt::format(R"(\texttt{{\char{}}})", static_cast<int>(letter));
    }
    return {letter};
  }
  for (const Accent& accent : kAccents) {
    if (const std::size_t at = accent.accented.find(code); at != std::u32string_view::npos) {
      return fmt::format(R"(\{}{{{}}})", accent.command, accent.plain[at]);
    }
  }
  return fmt::format("[U+{:04X}]", static_cast<std::uint32_t>(code));
}

}  // namespace

std::string tex_text(std::string_view text) {
  std::string tex;
  char32_t previous = ' ';
  while (!text.empty()) {
    const source::Character character = source::first_character(text);
    text.remove_prefix(character.bytes);
    const char32_t code = character.code.value_or(kReplacement);
    if (is_blank(code)) {
      tex += is_blank(previous) ? "\\ " : " ";
    } else {
      // Two of these in a row would be set as a dash or a double quote.
      const bool would_join = code == previous && (code == '-' || code == '\'' || code == ',');
      tex.append(would_join ? "{}" : "").append(spelling_of(code));
    }
    previous = code;
  }
  return tex;
}

std::string tex_comment(std::string_view text) {
  // TeX reads a whole line into a buffer of a fixed size.
  constexpr std::size_t kLongestLine = 4000;
  std::string tex;
  std::string line;
  const auto end_line = [&] {
    tex.append(line.empty() ? "%" : "% ").append(line) += '\n';
    line.clear();
  };
  while (!text.empty()) {
    const source::Character character = source::first_character(text);
    if (character.code == U'\n' || line.size() >= kLongestLine) {
      end_line();
    }
    if (character.code != U'\n') {
      line += !character.code ? "\uFFFD" : is_blank(*character.code) ? " " : text.substr(0, character.bytes);
    }
    text.remove_prefix(character.bytes);
  }
  if (!line.empty()) {
    end_line();
  }
  return tex;
}

}  // namespace parlance::diagram
