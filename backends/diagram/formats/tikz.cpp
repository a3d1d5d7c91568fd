#include "backends/diagram/formats/tikz.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "backends/diagram/formats/paper.h"
#include "backends/diagram/formats/tex_text.h"
#include "runtime/values/error.h"

namespace parlance::diagram {
namespace {

// The graphics driver that TikZ loads makes the page as large as the paper, under every engine.
constexpr std::string_view kDocument = R"tex({title}\documentclass{{article}}
\usepackage{{tikz}}
\usetikzlibrary{{arrows.meta}}
\paperwidth={width}bp \paperheight={height}bp \hoffset=-1in \voffset=-1in
\begin{{document}}
\shipout\hbox{{%
% For a paper, load TikZ and arrows.meta as above, and copy from here ...
{colours}\begin{{tikzpicture}}[
  x=1bp, y=-1bp, line join=round,
  every node/.style={{inner sep=0.3bp, outer sep=-0.3bp, font=\sffamily\fontsize{{10}}{{12}}\selectfont\frenchspacing}},
{styles}]
{macros}\useasboundingbox (0,0) rectangle ({width},{height});
{body}\end{{tikzpicture}}%
% ... to here.
}}
\end{{document}}
)tex";

constexpr std::string_view kOutlined =
    R"tex(\def\outlined#1{\textcolor{white}{\rlap{\kern-.9bp{#1}}\rlap{\kern.9bp{#1}}%
  \rlap{\raise.9bp\hbox{#1}}\rlap{\lower.9bp\hbox{#1}}}\textcolor{.}{#1}}
)tex";

/// Gives each distinct definition a name, after the role that first needs it.
class Names {
 public:
  const std::string& of(const std::string& definition, const std::string& stem) {
    const auto [entry, is_new] = names_.try_emplace(definition);
    if (is_new) {
      const int count = ++uses_of_stem_[stem];
      entry->second = count == 1 ? stem : fmt::format("{}-{}", stem, count);
      in_order_.emplace_back(entry->second, definition);
    }
    return entry->second;
  }

  [[nodiscard]] bool has(const std::string& definition) const { return names_.contains(definition); }

  /// Each name and its definition.
  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& all() const { return in_order_; }

 private:
  std::map<std::string, std::string> names_;
  std::map<std::string, int> uses_of_stem_;
  std::vector<std::pair<std::string, std::string>> in_order_;
};

class Picture {
 public:
  // TeX cannot even read a number that is too large for a length, so the scale is applied here.
  explicit Picture(double scale) : scale_(scale), decimals_(scale < 1 ? 4 : 2) {}

  void add(const Item& item) {
    if (item.role == Role::kLegend && !std::exchange(has_legend_, true)) {
      body_ += "% Legend\n";
    }
    std::visit([&](const auto& shape) { add(item, shape); }, item.shape);
  }

  [[nodiscard]] std::string document(const Scene& scene) const {
    std::string colours;
    for (const auto& [name, channels] : colours_.all()) {
      colours += fmt::format("\\definecolor{{{}}}{{RGB}}{{{}}}%\n", name, channels);
    }
    std::string styles;
    for (const auto& [role, names] : styles_) {
      for (const auto& [name, keys] : names.all()) {
        styles += fmt::format("  {}/.style={{{}}},\n", name, keys);
      }
    }
    const std::string note =
        scale_ < 1 ? fmt::format("\nShrunk to {:.3g}% to stay within TeX's largest length.", 100 * scale_) : "";
    return fmt::format(kDocument, fmt::arg("title", tex_comment(scene.title + note)),
                       fmt::arg("width", length(scene.size.x)), fmt::arg("height", length(scene.size.y)),
                       fmt::arg("colours", colours), fmt::arg("styles", styles),
                       fmt::arg("macros", has_outlines_ ? kOutlined : ""), fmt::arg("body", body_));
  }

 private:
  /// The prefix keeps `loop` and `label` apart from TikZ's own keys, and the colours from a paper's.
  static std::string stem_of(Role role) { return fmt::format("pl-{}", name_of(role)); }

  static std::string number(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    text.erase(text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
  }

  [[nodiscard]] std::string length(double points) const { return number(points * scale_, decimals_); }
  [[nodiscard]] std::string place(Point at) const { return fmt::format("({},{})", length(at.x), length(at.y)); }

  std::string colour(Colour value, Role role) {
    return value == Colour{255, 255, 255}
               ? "white"
               : colours_.of(fmt::format("{},{},{}", value.red, value.green, value.blue), stem_of(role));
  }

  const std::string& style(Role role, const std::string& keys) {
    // The legend follows when a reader restyles what it explains.
    if (role == Role::kLegend) {
      const auto explained = std::ranges::find_if(styles_, [&](const auto& entry) { return entry.second.has(keys); });
      role = explained != styles_.end() ? explained->first : role;
    }
    return styles_[role].of(keys, stem_of(role));
  }

  std::string paint(const Item& item, bool has_inside) {
    const Style& look = item.style;
    std::string keys = "draw=none";
    if (look.stroke) {
      keys = fmt::format("draw={}, line width={}bp", colour(*look.stroke, item.role), length(look.width));
    }
    if (look.stroke && look.dash.on > 0) {
      keys += fmt::format(", dash pattern=on {}bp off {}bp", length(look.dash.on), length(look.dash.off));
    }
    return look.fill && has_inside ? keys + ", fill=" + colour(*look.fill, item.role) : keys;
  }

  void add_path(Role role, const std::string& keys, const std::string& path) {
    body_ += fmt::format("\\path[{}] {};\n", style(role, keys), path);
  }

  void add(const Item& item, const Line& line) {
    std::string keys = paint(item, false);
    if (line.head != Head::kNone) {
      const Point head = head_size(item.style.width);
      const bool is_hollow = line.head == Head::kHollow;
      // TikZ counts a head's outline in its size. A head without one comes out of dvips black.
      const double outline = is_hollow ? 0.8 : 0.1;
      keys += fmt::format(", arrows={{-Triangle[length={}bp, width={}bp, line width={}bp{}]}}",
                          length(head.x + 2 * outline), length(2 * head.y + 2 * outline), length(outline),
                          is_hollow ? ", fill=white" : "");
    }
    const std::string way =
        line.controls ? fmt::format(".. controls {} and {} ..", place((*line.controls)[0]), place((*line.controls)[1]))
                      : "--";
    add_path(item.role, keys, fmt::format("{} {} {}", place(line.from), way, place(line.to)));
  }

  void add(const Item& item, const Rectangle& rectangle) {
    add_path(item.role, paint(item, true),
             fmt::format("{} rectangle {}", place(rectangle.corner), place(rectangle.corner + rectangle.size)));
  }

  void add(const Item& item, const Circle& circle) {
    add_path(item.role, paint(item, true),
             fmt::format("{} circle[radius={}bp]", place(circle.centre), length(circle.radius)));
  }

  void add(const Item& item, const Polygon& polygon) {
    std::string path;
    constexpr std::size_t kCornersOnALine = 6;
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
      path.append(i == 0 ? "" : i % kCornersOnALine == 0 ? "\n  -- " : " -- ").append(place(polygon.corners[i]));
    }
    add_path(item.role, paint(item, true), polygon.is_closed ? path + " -- cycle" : path);
  }

  // The standard fonts come in a few sizes only, so one of them is scaled.
  void add(const Item& item, const Text& text) {
    constexpr auto kAnchors = std::to_array<std::string_view>({"base west", "base", "base east"});
    // A white box behind an annotation would hide the arrows that it lies on.
    const bool is_outlined = text.has_halo && item.role == Role::kAnnotation;
    has_outlines_ = has_outlines_ || is_outlined;
    const std::string keys =
        fmt::format("text={}, scale={}, anchor={}{}{}{}", colour(item.style.fill.value_or(Colour{}), item.role),
                    number(text.size * scale_ / 10, 4), kAnchors[static_cast<std::size_t>(text.anchor)],
                    text.is_bold ? R"(, node font=\bfseries)" : "", text.is_upright ? "" : ", rotate=90",
                    text.has_halo && !is_outlined ? ", fill=white" : "");
    const std::string words = tex_text(text.words);
    body_ += fmt::format("\\node[{}] at {} {{{}}};\n", style(item.role, keys), place(text.at),
                         is_outlined ? "\\outlined{" + words + "}" : words);
  }

  double scale_;
  int decimals_;
  Names colours_;
  std::map<Role, Names> styles_;
  std::string body_;
  bool has_legend_ = false;
  bool has_outlines_ = false;
};

/// More than pdflatex and latex were seen to need.
std::size_t words_of_memory(const Item& item) {
  if (const auto* text = std::get_if<Text>(&item.shape)) {
    return 700 + 30 * text->words.size();
  }
  if (const auto* polygon = std::get_if<Polygon>(&item.shape)) {
    return 300 + 40 * polygon->corners.size();
  }
  const auto* line = std::get_if<Line>(&item.shape);
  return line != nullptr && line->head != Head::kNone ? 900 : std::holds_alternative<Circle>(item.shape) ? 600 : 400;
}

}  // namespace

bool fits_in_tex(const Scene& scene) {
  // Of TeX Live's 5 million.
  constexpr std::size_t kFreeWords = 3'600'000;
  std::size_t words = 0;
  for (const Item& item : scene.items) {
    words += words_of_memory(item);
  }
  return words <= kFreeWords;
}

std::string to_tikz(const Scene& scene) {
  if (!fits_in_tex(scene)) {
    throw Error(fmt::format(
        "the picture's {} marks are more than TeX has memory for; draw fewer tasks, lines or times, or write a .pdf",
        scene.items.size()));
  }
  Picture picture(scale_for_paper(scene));
  for (const Item& item : scene.items) {
    picture.add(item);
  }
  return picture.document(scene);
}

}  // namespace parlance::diagram
