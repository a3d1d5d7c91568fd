#include "tools/studio/files/file_routes.h"

#include <algorithm>
#include <array>

#include "backends/cpp/toolchain.h"
#include "backends/network/machine/description.h"
#include "compiler/source/source_file.h"
#include "runtime/values/text.h"
#include "support/examples.h"
#include "tools/studio/fields.h"
#include "tools/studio/files/program_file.h"

namespace parlance::studio {
namespace {

namespace cpp = backends::cpp;

bool has_mpi() {
  try {
    return !cpp::find_mpi_launcher(cpp::find_toolchain(cpp::kMpi)).empty();
  } catch (const Error&) {
    return false;
  }
}

Json session(const Fields& /*fields*/, const Folder& folder, const Start& start) {
  Json answer{{"folder", folder.root().string()},
              {"machines", Json::array()},
              {"examples", Json::array()},
              {"backends", has_mpi() ? Json::array({"sockets", "mpi"}) : Json::array({"sockets"})}};
  if (start.path) {
    answer["path"] = *start.path;
  }
  if (start.example) {
    answer["example"] = *start.example;
  }
  for (const network::Description& preset : network::presets()) {
    answer["machines"].push_back({{"name", preset.name}, {"summary", preset.summary}});
  }
  for (const auto& [name, path] : support::list_examples()) {
    answer["examples"].push_back({{"name", name}, {"summary", support::summary_of_example(path)}});
  }
  return answer;
}

Json files(const Fields& /*fields*/, const Folder& folder, const Start& /*start*/) {
  return {{"paths", folder.programs()}};
}

Json open(const Fields& fields, const Folder& folder, const Start& /*start*/) {
  const std::filesystem::path path = folder.resolve_program(fields.text("path"));
  const std::optional<OpenProgram> program = open_program(folder, path);
  if (!program) {
    throw Failure(Reason::kMissing, "there is no file called " + path.string());
  }
  return {{"path", path.string()}, {"text", program->text}, {"version", program->version}};
}

Json save(const Fields& fields, const Folder& folder, const Start& /*start*/) {
  const std::filesystem::path path = folder.resolve_program(fields.text("path"));
  const std::string version =
      save_program(folder, path, fields.text("text"), fields.optional_text("version"), fields.flag("force"));
  return {{"path", path.string()}, {"version", version}};
}

Json example(const Fields& fields, const Folder& /*folder*/, const Start& /*start*/) {
  const auto examples = support::list_examples();
  const auto found = examples.find(fields.text("name"));
  if (found == examples.end()) {
    throw Failure(Reason::kMissing, "there is no example called " + fields.text("name"));
  }
  return {{"text", values::read_file(found->second, source::kMaxSourceBytes)}};
}

struct FileRoute {
  std::string_view name;
  Json (*answer)(const Fields&, const Folder&, const Start&);
};

constexpr std::array kRoutes{FileRoute{"session", session}, FileRoute{"files", files}, FileRoute{"open", open},
                             FileRoute{"save", save}, FileRoute{"example", example}};

}  // namespace

std::optional<Response> answer_file_route(std::string_view route, std::string_view body, const Folder& folder,
                                          const Start& start) {
  const auto* found = std::ranges::find(kRoutes, route, &FileRoute::name);
  if (found == kRoutes.end()) {
    return std::nullopt;
  }
  return Response{.body = text_of(found->answer(Fields(body), folder, start))};
}

}  // namespace parlance::studio
