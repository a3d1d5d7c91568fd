#pragma once

#include <set>
#include <span>

#include "backends/diagram/options.h"
#include "backends/diagram/scene.h"
#include "backends/diagram/symbols.h"

namespace parlance::diagram {

inline constexpr double kMargin = 12;
inline constexpr double kBodyTop = 72;  ///< where the first time is

/// A scene in the making, with what its legend and notes will have to explain.
class Sheet {
 public:
  Sheet(std::span<const Site> sites, const DiagramOptions& options) : sites_(sites), options_(options) {}

  [[nodiscard]] const DiagramOptions& options() const { return options_; }
  [[nodiscard]] const Site& site(SiteId id) const { return sites_[id]; }

  void reserve(std::size_t items) { items_.reserve(items); }
  Item& add(Role role, Shape shape, Style style);
  Item& add(Role role, Shape shape, Symbol symbol);
  Item& add_text(Role role, Text text, Colour colour = kInk);

  /// Ties an item to its statement. The tooltip gets the line too.
  void attribute(Item& item, SiteId id, std::string_view tooltip = {}) const;

  /// A sentence for below the legend.
  void note(std::string text, Colour colour = kGrey) { notes_.emplace_back(std::move(text), colour); }

  /// Widens the picture to hold what reaches so far.
  void reach(double x) { right_ = std::max(right_, x); }
  [[nodiscard]] double right() const { return right_; }

  /// Adds the heading, and below `bottom` the legend and the notes.
  [[nodiscard]] Scene finish(const std::string& name, const std::string& subtitle, double bottom) &&;

 private:
  double add_legend(double y);
  double add_notes(double y);

  std::span<const Site> sites_;
  const DiagramOptions& options_;
  std::vector<Item> items_;
  std::set<Symbol> symbols_;
  std::vector<std::pair<std::string, Colour>> notes_;
  double right_ = 0;
};

}  // namespace parlance::diagram
