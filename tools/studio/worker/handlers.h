#pragma once

// A function for each route. They throw Error.

#include "tools/studio/fields.h"
#include "tools/studio/worker/routes.h"

namespace parlance::studio {

// editing.cpp
Json answer_read(const Fields& fields, const Places& places);
Json answer_write(const Fields& fields, const Places& places);
Json answer_format(const Fields& fields, const Places& places);
Json answer_complete(const Fields& fields, const Places& places);
Json answer_hover(const Fields& fields, const Places& places);
Json answer_definition(const Fields& fields, const Places& places);

// sketching.cpp
Json answer_sketch(const Fields& fields, const Places& places);
Json answer_extend(const Fields& fields, const Places& places);

// A file each
Json answer_preview(const Fields& fields, const Places& places);
Json answer_export(const Fields& fields, const Places& places);
Json answer_run(const Fields& fields, const Places& places);

}  // namespace parlance::studio
