#pragma once

#include <string>

#include "compiler/ir/program.h"

namespace parlance::test {

/// The IR on one line, to compare with. Sentences are joined by " | ". A variable that shares its name with earlier
/// ones has a prime for each of them. Attributes that have their default are left out.
[[nodiscard]] std::string show(const ir::Program& program);

}  // namespace parlance::test
