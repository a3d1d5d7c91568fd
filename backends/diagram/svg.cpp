#include <fmt/format.h>

#include <cmath>
#include <set>

#include "backends/diagram/scene.h"
#include "support/text.h"

namespace parlance::diagram {
namespace {

constexpr double kHeadOutline = 0.8;

// Ample, since pages that are never written cost nothing, and growing would copy them all.
constexpr std::size_t kBytesPerItem = 256;

std::string hex(Colour colour) { return fmt::format("{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue); }

/// What neighbouring items may share, by standing in one group.
struct Look {
  Style style;
  Head head = Head::kNone;
  double text_size = 0;

  bool operator==(const Look&) const = default;
};

Look look_of(const Item& item) {
  const auto* const line = std::get_if<Line>(&item.shape);
  const auto* const text = std::get_if<Text>(&item.shape);
  return {item.style, line != nullptr && item.style.stroke ? line->head : Head::kNone,
          text != nullptr ? text->size : 0};
}

class Writer {
 public:
  std::string write(const Scene& scene) && {
    out_.reserve(scene.items.size() * kBytesPerItem);
    put("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"", scene.size.x, "pt\" height=\"", scene.size.y,
        "pt\" viewBox=\"0 0 ", scene.size,
        "\" font-family=\"Helvetica, Arial, 'Liberation Sans', 'Nimbus Sans', sans-serif\" "
        "stroke-linejoin=\"round\">\n");
    put_title(scene.title);
    put("\n<rect width=\"", scene.size.x, "\" height=\"", scene.size.y, "\" fill=\"#fff\"/>\n");
    std::optional<Look> open;
    for (const Item& item : scene.items) {
      if (const Look look = look_of(item); look != open) {
        put(open ? "</g>\n" : "");
        open_group(look);
        open = look;
      }
      std::visit([&](const auto& shape) { put_item(shape, item); }, item.shape);
    }
    put(open ? "</g>\n" : "", "</svg>\n");
    return std::move(out_);
  }

 private:
  template <typename... Parts>
  void put(const Parts&... parts) {
    (put_one(parts), ...);
  }

  void put_one(std::string_view text) { out_ += text; }
  void put_one(std::int64_t number) {
    const fmt::format_int digits(number);
    out_.append(digits.data(), digits.size());
  }
  void put_one(Point point) { put(point.x, " ", point.y); }

  /// To a tenth, with no needless digit.
  void put_one(double number) {
    const std::int64_t tenths = std::llround(std::abs(number) * 10);
    put(number < 0 && tenths > 0 ? "-" : "", tenths / 10);
    if (tenths % 10 != 0) {
      put(".", tenths % 10);
    }
  }

  void put_escaped(std::string_view text) { out_ += support::markup_text(text); }

  void put_title(std::string_view text) {
    put("<title>");
    put_escaped(text);
    put("</title>");
  }

  /// Its name says all about it, so pictures on one page cannot confuse theirs.
  std::string marker_for(const Look& look) {
    const bool is_hollow = look.head == Head::kHollow;
    const std::string colour = hex(*look.style.stroke);
    std::string name = fmt::format("{}{}-{:.0f}", is_hollow ? "h" : "f", colour, look.style.width * 10);
    if (markers_.insert(name).second) {
      const Point size = head_size(look.style.width);
      put("<marker id=\"", name, "\" orient=\"auto\" markerUnits=\"userSpaceOnUse\" overflow=\"visible\"><path d=\"M",
          Point{0, -size.y}, "L", Point{size.x, 0}, " ", Point{0, size.y}, "z\" fill=\"#");
      is_hollow ? put("fff\" stroke=\"#", colour, "\" stroke-width=\"", kHeadOutline) : put(colour);
      put("\"/></marker>\n");
    }
    return name;
  }

  void open_group(const Look& look) {
    const Style& style = look.style;
    const std::string marker = look.head != Head::kNone ? marker_for(look) : "";
    put("<g fill=\"", style.fill ? "#" + hex(*style.fill) : "none", "\"");
    if (style.stroke) {
      put(" stroke=\"#", hex(*style.stroke), "\" stroke-width=\"", style.width, "\"");
    }
    if (style.dash.on > 0) {
      put(" stroke-dasharray=\"", style.dash.on, " ", style.dash.off, "\"");
    }
    if (!marker.empty()) {
      put(" marker-end=\"url(#", marker, ")\"");
    }
    if (look.text_size > 0) {
      put(" font-size=\"", look.text_size, "\"");
    }
    put(">\n");
  }

  /// Ends the element that is being written.
  void finish(std::string_view element, const Item& item, std::string_view words = {}) {
    put(" class=\"", name_of(item.role), "\"");
    if (item.line > 0) {
      put(" data-line=\"", std::int64_t{item.line}, "\" data-last-line=\"", std::int64_t{item.last_line}, "\"");
    }
    if (const std::optional<Transfer>& transfer = item.transfer) {
      put(" data-sender=\"", transfer->sender, "\" data-receiver=\"", transfer->receiver, "\" data-size=\"",
          transfer->size, "\" data-sent=\"", transfer->sent, "\" data-arrived=\"", transfer->arrived, "\"");
    }
    if (item.tooltip.empty() && words.empty()) {
      put("/>\n");
      return;
    }
    put(">");
    put_escaped(words);
    if (!item.tooltip.empty()) {
      put_title(item.tooltip);
    }
    put("</", element, ">\n");
  }

  void put_item(const Line& whole, const Item& item) {
    const Line line = whole.head != Head::kNone ? arrow_of(whole, item.style.width).shaft : whole;
    put("<path d=\"M", line.from);
    line.controls ? put("C", (*line.controls)[0], " ", (*line.controls)[1], " ") : put("L");
    put(line.to, "\"");
    finish("path", item);
  }

  void put_item(const Rectangle& box, const Item& item) {
    put("<rect x=\"", box.corner.x, "\" y=\"", box.corner.y, "\" width=\"", box.size.x, "\" height=\"", box.size.y,
        "\"");
    finish("rect", item);
  }

  void put_item(const Circle& circle, const Item& item) {
    put("<circle cx=\"", circle.centre.x, "\" cy=\"", circle.centre.y, "\" r=\"", circle.radius, "\"");
    finish("circle", item);
  }

  void put_item(const Polygon& polygon, const Item& item) {
    put("<path d=\"M");
    for (const Point& corner : polygon.corners) {
      put(&corner == polygon.corners.data() ? "" : " ", corner);
    }
    put(polygon.is_closed ? "z\"" : "\"");
    finish("path", item);
  }

  void put_item(const Text& text, const Item& item) {
    put("<text x=\"", text.at.x, "\" y=\"", text.at.y, "\"");
    if (text.anchor != Anchor::kStart) {
      put(" text-anchor=\"", text.anchor == Anchor::kMiddle ? "middle\"" : "end\"");
    }
    if (!text.is_upright) {
      put(" transform=\"rotate(-90 ", text.at, ")\"");
    }
    put(text.is_bold ? " font-weight=\"bold\"" : "",
        text.has_halo ? " stroke=\"#fff\" stroke-width=\"2.5\" paint-order=\"stroke\"" : "");
    finish("text", item, text.words);
  }

  std::string out_;
  std::set<std::string> markers_;
};

}  // namespace

std::string to_svg(const Scene& scene) { return Writer().write(scene); }

}  // namespace parlance::diagram
