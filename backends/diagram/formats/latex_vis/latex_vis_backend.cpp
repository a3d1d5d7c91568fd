#include "backends/diagram/formats/latex_vis/latex_vis_backend.h"

#include <fmt/core.h>

#include <csignal>

#include "backends/diagram/formats/latex_vis/sketch.h"
#include "backends/diagram/formats/latex_vis/typesetter.h"
#include "backends/diagram/formats/tex_text.h"
#include "backends/diagram/formats/tikz.h"
#include "runtime/log/epilogue.h"
#include "runtime/log/prologue.h"
#include "runtime/values/version.h"
#include "support/files.h"

namespace parlance::diagram {
namespace {

using backends::Request;
using backends::Stage;

interpret::OptionChoices choices_for(const std::string& name) { return {.name = name, .extra = latex_vis_options()}; }

std::string prologue_of(const ir::Compilation& compilation, const Request& request, const interpret::Options& options,
                        const LatexVisSettings& settings) {
  log::RunDescription run{.version = kVersion,
                          .backend = "latex_vis (Parlance space-time diagram)",
                          .command_line = request.command_line,
                          .task_count = options.setup.tasks,
                          .execution_id = log::new_execution_id(),
                          .standard_options = settings.entries,
                          .program_options = options.parameter_entries,
                          .untrapped_signals = options.untrapped_signals,
                          .comments = options.comments,
                          .backend_entries = {{"Simulated", "yes; times are logical ticks, not microseconds"}},
                          .source_name = compilation.file.name(),
                          .source = compilation.file.text()};
  run.untrapped_signals.push_back(SIGALRM);
  return log::make_prologue(run, log::gather_system_facts(), log::read_settings(), "", 0).text;
}

struct Typescript {
  int status = 0;
  std::optional<std::string> text;  ///< also after a deadlock
};

Typescript typescript_of(const ir::Compilation& compilation, const Request& request,
                         const interpret::Options& options) {
  interpret::Session session(compilation, options.untrapped_signals);
  const LatexVisSettings settings = read_latex_vis_settings(options, session);
  const std::string prologue = prologue_of(compilation, request, options, settings);
  const log::Usage start = log::read_usage();
  const Sketch sketch = sketch_for_tex(compilation, options, settings, session);
  const int status = session.report(sketch.outcome);
  if (!sketch.scene) {
    return {status};
  }
  const std::string epilogue =
      log::epilogue_text(interpret::Session::abort_message(sketch.outcome), log::usage_entries(start));
  return {status, tex_comment(prologue) + to_tikz(*sketch.scene) + tex_comment(epilogue)};
}

/// Where the LaTeX goes, and what is made of it. With neither, the LaTeX goes to standard output.
struct Files {
  std::optional<std::string> text;
  std::optional<std::string> product;
};

Files files_for(const Request& request) {
  if (request.stage == Stage::kText) {
    return {.text = request.output};
  }
  const std::string extension = request.stage == Stage::kObject ? ".dvi" : ".eps";
  const std::string product = request.output.value_or(request.base_name + extension);
  const std::string stem = product.substr(0, product.size() - (product.ends_with(extension) ? extension.size() : 0));
  return {request.keep_intermediates ? std::optional(stem + ".tex") : std::nullopt, product};
}

class LatexVisBackend final : public backends::Backend {
 public:
  [[nodiscard]] std::string help(const ir::Compilation* compilation) const override {
    return interpret::help_for(compilation, choices_for);
  }

  [[nodiscard]] std::vector<source::Diagnostic> objections(const ir::Compilation& compilation) const override {
    return interpret::refuse_taken_options(compilation, latex_vis_options(), "latex_vis");
  }

  [[nodiscard]] int produce(const ir::Compilation& compilation, const Request& request) const override {
    const interpret::Options options = read_options(&compilation, choices_for(request.base_name), request.arguments);
    if (options.help) {
      support::write_standard_output(*options.help);
      return 0;
    }
    const Files files = files_for(request);
    for (const std::optional<std::string>& file : {files.text, files.product}) {
      if (file) {
        protect_source(request, *file);
        support::check_writable(*file);
      }
    }
    std::optional<Typesetter> typesetter;
    if (files.product) {
      typesetter.emplace(request.stage == Stage::kObject ? Typesetter::Product::kDvi : Typesetter::Product::kEps,
                         request.quiet);
    }

    const auto [status, text] = typescript_of(compilation, request, options);
    if (!text) {
      return status;
    }
    const auto write = [&](const std::string& file, std::string_view bytes) {
      support::write_file(file, bytes);
      if (!request.quiet) {
        fmt::print(stderr, "# Wrote {}\n", file);
      }
    };
    if (files.text) {
      write(*files.text, *text);
    }
    if (files.product) {
      write(*files.product, typesetter->typeset(*text));
    }
    if (!files.text && !files.product) {
      support::write_standard_output(*text);
    }
    return status;
  }
};

}  // namespace

std::unique_ptr<backends::Backend> make_latex_vis_backend() { return std::make_unique<LatexVisBackend>(); }

}  // namespace parlance::diagram
