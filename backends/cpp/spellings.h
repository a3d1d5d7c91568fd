#pragma once

// The language's small vocabularies as C++.

#include <string>

#include "runtime/values/kinds.h"

namespace parlance::backends::cpp {

[[nodiscard]] std::string spelling_of(Aggregate aggregate);
[[nodiscard]] std::string spelling_of(Across across);
[[nodiscard]] std::string spelling_of(Test test);
[[nodiscard]] std::string spelling_of(Element element);
[[nodiscard]] std::string spelling_of(Operator op);
[[nodiscard]] std::string spelling_of(Reducing form);

}  // namespace parlance::backends::cpp
