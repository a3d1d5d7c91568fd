#include "tools/sketch/sketch.h"
#include "tools/studio/worker/data_access.h"
#include "tools/studio/worker/handlers.h"
#include "tools/studio/worker/program.h"

namespace parlance::studio {

Json answer_sketch(const Fields& fields, const Places& places) {
  const Int tasks = fields.integer("tasks", 1, sketch::kMaxTasks);
  confine_data_files(fields, places.folder);
  const Program program(fields);
  return sketch::sketch(program.compilation(), tasks, fields.words("options"));
}

Json answer_extend(const Fields& fields, const Places& /*places*/) {
  const Int tasks = fields.integer("tasks", 1, sketch::kMaxTasks);
  const Json& pairs = fields.value("arrows");
  const auto is_pair = [](const Json& pair) { return pair.is_array() && pair.size() == 2; };
  if (!pairs.is_array() || !std::all_of(pairs.begin(), pairs.end(), is_pair)) {
    throw Failure(Reason::kInvalid, "\"arrows\" must be a list of pairs of tasks");
  }
  std::vector<sketch::Arrow> arrows;
  for (const Json& pair : pairs) {
    arrows.emplace_back(integer_of(pair[0], "from", 0, tasks - 1), integer_of(pair[1], "to", 0, tasks - 1));
  }
  const auto period =
      fields.has("period") ? std::optional(fields.integer("period", 1, sketch::kMaxTasks)) : std::nullopt;
  return sketch::extend(arrows, tasks, period, fields.optional_text("text").value_or(""));
}

}  // namespace parlance::studio
