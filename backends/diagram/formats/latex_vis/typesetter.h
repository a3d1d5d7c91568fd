#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "backends/diagram/formats/converter.h"

namespace parlance::diagram {

/// Takes a LaTeX document to DVI, or on to Encapsulated PostScript, in a private folder.
class Typesetter {
 public:
  enum class Product : std::uint8_t { kDvi, kEps };

  /// Throws Error if a program that it will need is missing.
  Typesetter(Product product, bool quiet);

  /// The product's bytes. Throws Error.
  [[nodiscard]] std::string typeset(std::string_view document) const;

 private:
  Converter latex_;
  std::optional<Converter> dvips_;
  std::optional<Converter> ghostscript_;
  bool quiet_;
};

}  // namespace parlance::diagram
