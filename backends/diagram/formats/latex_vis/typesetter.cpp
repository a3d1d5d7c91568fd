#include "backends/diagram/formats/latex_vis/typesetter.h"

#include "runtime/values/text.h"
#include "support/files.h"

namespace parlance::diagram {

Typesetter::Typesetter(Product product, bool quiet)
    : latex_("latex", "texlive-latex-base and texlive-pictures", "LATEX"), quiet_(quiet) {
  if (product == Product::kEps) {
    dvips_.emplace("dvips", "texlive-binaries", "DVIPS");
    ghostscript_.emplace("gs", "ghostscript", "GS");
  }
}

std::string Typesetter::typeset(std::string_view document) const {
  const support::TemporaryFolder folder;
  const std::string base = folder.path() / "diagram";
  support::write_file(base + ".tex", document);
  // TeX would read a path as TeX text. It looks for a bare name in its output folder first.
  latex_.run({"-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape",
              "-output-directory=" + folder.path().string(), "diagram.tex"},
             base + ".dvi", quiet_);
  if (!dvips_) {
    return values::read_file(base + ".dvi", SIZE_MAX);
  }
  // dvips -E would measure only the text, since the drawing is opaque to it.
  dvips_->run({"-q", "-D", "8000", "-o", base + ".ps", base + ".dvi"}, base + ".ps", quiet_);
  std::string pattern;
  for (const char letter : base + ".eps") {
    pattern.append(letter == '%' ? 2 : 1, letter);
  }
  ghostscript_->run(
      {"-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-sDEVICE=eps2write", "-sOutputFile=" + pattern, base + ".ps"},
      base + ".eps", quiet_);
  return values::read_file(base + ".eps", SIZE_MAX);
}

}  // namespace parlance::diagram
