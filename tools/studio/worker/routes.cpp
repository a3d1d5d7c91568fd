#include "tools/studio/worker/routes.h"

#include <algorithm>
#include <array>

#include "tools/studio/worker/handlers.h"

namespace parlance::studio {
namespace {

constexpr std::array kRoutes{
    Route{"read", answer_read},
    Route{"write", answer_write},
    Route{"format", answer_format},
    Route{"complete", answer_complete},
    Route{"hover", answer_hover},
    Route{"definition", answer_definition},
    Route{"sketch", answer_sketch, Effort::kEvaluating},
    Route{"extend", answer_extend, Effort::kEvaluating},
    Route{"preview", answer_preview, Effort::kEvaluating},
    Route{"export", answer_export, Effort::kEvaluating, 60},
    Route{"run", answer_run, Effort::kRunning},
};

}  // namespace

const Route* find_route(std::string_view name) {
  const auto* found = std::ranges::find(kRoutes, name, &Route::name);
  return found != kRoutes.end() ? found : nullptr;
}

Response answer_route(const Route& route, std::string_view body, const Places& places) {
  return catching_failures([&] { return Response{.body = text_of(route.answer(Fields(body), places))}; });
}

}  // namespace parlance::studio
