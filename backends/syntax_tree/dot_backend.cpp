#include "backends/syntax_tree/dot_backend.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "backends/syntax_tree/dot.h"
#include "runtime/values/error.h"
#include "runtime/values/options.h"
#include "support/files.h"
#include "support/process.h"

namespace parlance::syntax_tree {
namespace {

struct Arguments {
  DotOptions dot;
  std::string format = "ps";
};

Arguments read_arguments(const std::vector<std::string>& words) {
  Arguments arguments;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string name = word->substr(0, word->find('='));
    const auto value = [&] {
      if (name == *word && word + 1 == words.end()) {
        throw Error(name + " needs a value");
      }
      return name == *word ? *++word : word->substr(name.size() + 1);
    };
    if (name == "--format") {
      arguments.format = value();
    } else if (name == "--node-code") {
      arguments.dot.code_characters = values::parse_integer(value(), name);
    } else if (name == "--extra-dot") {
      arguments.dot.extra_statements.push_back(value());
    } else if (*word == "--compress") {
      arguments.dot.compresses = true;
    } else if (*word == "--no-lines") {
      arguments.dot.shows_lines = false;
    } else if (*word == "--no-attrs") {
      arguments.dot.shows_attributes = false;
    } else if (*word == "--no-source") {
      arguments.dot.shows_source = false;
    } else {
      // Job scripts pass such words, so they cannot be an error.
      fmt::print(stderr, "warning: the dot_ast backend ignores \"{}\"\n", *word);
    }
  }
  // It becomes part of a file's name.
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == ':' || c == '-' || c == '_' || c == '.';
  };
  if (arguments.format.empty() || !std::ranges::all_of(arguments.format, is_allowed)) {
    throw Error(fmt::format("--format needs one of dot's, such as svg or pdf, but was given \"{}\"", arguments.format));
  }
  return arguments;
}

void run_dot(const std::string& text, const std::string& format, const std::string& output, bool is_quiet) {
  support::Words words = support::words_of_variable("DOT");
  words = words.empty() ? support::Words{"dot"} : words;
  if (!support::find_program(words[0])) {
    throw Error("cannot find " + words[0] + "; install Graphviz (Debian: graphviz), set DOT, or use --no-link");
  }
  const support::TemporaryFolder folder;
  support::write_file(folder.path() / "tree.dot", text);
  support::append(words, {"-T" + format, "-o", folder.path() / "picture", folder.path() / "tree.dot"});
  if (!is_quiet) {
    fmt::print(stderr, "{}\n", support::join_words(words));
  }
  if (const support::Exit exit = support::run_whole({.words = words}); exit.status != 0) {
    throw Error(fmt::format("{} failed with status {}", words[0], exit.status));
  }
  support::copy_file(folder.path() / "picture", output);
}

class DotBackend final : public backends::Backend {
 public:
  [[nodiscard]] std::string help(const ir::Compilation* /*compilation*/) const override {
    return "Options of the dot_ast backend:\n"
           "  --format=F        what dot is to make, as for its -T [default: ps]\n"
           "  --node-code=N     show each node's source, cut at N characters; -1 for all of it\n"
           "  --extra-dot=TEXT  a statement for the top of the graph; repeatable\n"
           "  --compress        show a chain of nodes with one child each as one\n"
           "  --no-lines, --no-attrs, --no-source\n"
           "                    leave out line numbers, attributes, the program's text\n"
           "It honours DOT.\n";
  }

  [[nodiscard]] std::vector<source::Diagnostic> objections(const ir::Compilation& /*compilation*/) const override {
    return {};
  }

  [[nodiscard]] int produce(const ir::Compilation& compilation, const backends::Request& request) const override {
    using backends::Stage;
    const Arguments arguments = read_arguments(request.arguments);
    const std::string text = to_dot(tree_of(compilation), compilation.file, request.base_name, arguments.dot);
    if (request.stage == Stage::kText && !request.output) {
      support::write_standard_output(text);
      return 0;
    }
    const bool runs_dot = request.stage == Stage::kProduct;
    const std::string extension = runs_dot ? arguments.format.substr(0, arguments.format.find(':')) : "dot";
    const std::string output = request.output.value_or(request.base_name + "." + extension);
    protect_source(request, output);
    if (runs_dot && request.keep_intermediates) {
      const std::string kept = std::filesystem::path(output).replace_extension(".dot");
      protect_source(request, kept);
      support::write_file(kept, text);
    }
    runs_dot ? run_dot(text, arguments.format, output, request.quiet) : support::write_file(output, text);
    if (!request.quiet) {
      fmt::print(stderr, "# Wrote {}\n", output);
    }
    return 0;
  }
};

}  // namespace

std::unique_ptr<backends::Backend> make_backend() { return std::make_unique<DotBackend>(); }

}  // namespace parlance::syntax_tree
