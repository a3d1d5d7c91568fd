#include <algorithm>
#include <array>

#include "backends/cpp/cpp_backend.h"
#include "backends/diagram/formats/page.h"
#include "backends/diagram/formats/rendering.h"
#include "backends/diagram/formats/tikz.h"
#include "runtime/log/encoding.h"
#include "support/process.h"
#include "tools/studio/worker/data_access.h"
#include "tools/studio/worker/handlers.h"
#include "tools/studio/worker/program.h"
#include "tools/studio/worker/simulation.h"

namespace parlance::studio {
namespace {

namespace cpp = backends::cpp;

template <std::string (*kConvert)(const diagram::Scene&)>
std::string picture(const ir::Compilation& compilation, const Scenario& scenario) {
  const diagram::Scene scene = Simulation(compilation, scenario).draw();
  return kConvert(scene);
}

std::string page(const ir::Compilation& compilation, const Scenario& scenario) {
  return diagram::to_html(Simulation(compilation, scenario).draw(), compilation.file);
}

/// As `parlance build --emit source -o -`.
std::string mpi_source(const ir::Compilation& compilation, const Scenario& /*scenario*/) {
  for (const source::Diagnostic& objection : cpp::make_backend({&cpp::kMpi})->objections(compilation)) {
    if (objection.severity == source::Severity::kError) {
      throw Failure(Reason::kInvalid, objection.message);
    }
  }
  const std::string command =
      support::join_words(support::Words{"parlance", "build", compilation.file.name(), "--emit", "source", "-o", "-"});
  return cpp::as_one_text(cpp::emit(compilation, cpp::kMpi, {}, command));
}

struct Format {
  std::string_view name;
  const char* media_type;
  std::string (*bytes_of)(const ir::Compilation&, const Scenario&);
};

constexpr std::array kFormats{
    Format{"svg", "image/svg+xml", picture<diagram::to_svg>},
    Format{"html", "text/html", page},
    Format{"png", "image/png", picture<diagram::to_png>},
    Format{"pdf", "application/pdf", picture<diagram::to_pdf>},
    Format{"tex", "application/x-tex", picture<diagram::to_tikz>},
    Format{"cpp", "text/x-c++src", mpi_source},
};

}  // namespace

Json answer_export(const Fields& fields, const Places& places) {
  const auto* format = std::ranges::find(kFormats, fields.text("format"), &Format::name);
  if (format == kFormats.end()) {
    throw Failure(Reason::kInvalid, "\"format\" must be svg, html, png, pdf, tex or cpp");
  }
  const Scenario scenario = scenario_of(fields);
  confine_data_files(fields, places.folder);
  const Program program(fields);
  program.require_no_errors();
  return {{"media_type", format->media_type},
          {"content", log::to_base64(format->bytes_of(program.compilation(), scenario))}};
}

}  // namespace parlance::studio
