#pragma once

#include <string>

#include "tests/properties/generator/generator.h"

namespace parlance::interpret {

/// A collective for four tasks or more. `manner` and `name` are empty, or `asynchronously` and `named "..."`.
inline std::string any_collective(test::Generator& generator, const std::string& manner, const std::string& name) {
  const std::string all =
      generator.fill_any({"all tasks t ", "all tasks t grouped by t mod 2 ", "all tasks t grouped by t/3 "}, 0) +
      manner;
  const std::string handling = generator.fill_any({" ", " ", " with verification "}, 0) + name;
  const std::string size = generator.fill_any({" 8 ", " 3000 "}, 0);
  return generator.fill_any(
      {all + " synchronize " + name, all + " reduce" + size + "floats" + handling,
       all + " scan" + size + "bytes" + handling, all + " exclusively scan" + size + "bytes" + handling,
       all + " reduce and scatter" + size + "doublewords" + handling,
       all + " exchange a" + size + "byte message" + handling,
       all + " gather a" + size + "byte message" + handling + " to all tasks",
       all + " gather a 700*t byte message" + handling + " to all tasks",
       all + " multicast a 700*t byte message" + handling + " to all other tasks",
       "all tasks " + manner + " reduce" + size + "floats" + handling + " to task 2",
       "all tasks t " + manner + " gather a 700*t byte message" + handling + " to task 2",
       "task 1 " + manner + " scatters a" + size + "byte message" + handling + " to all tasks",
       "task 1 " + manner + " multicasts a" + size + "byte message" + handling + " to all other tasks"},
      0);
}

/// Messages, collectives and awaits, with and without names, in loops. Some hang or leave something pending.
inline std::string any_overlap(test::Generator& generator, int depth) {
  if (depth > 0) {
    const std::string first = any_overlap(generator, depth - 1);
    const std::string both = first + " then " + any_overlap(generator, depth - 1);
    return generator.below(2) == 0 ? "for 6 repetitions {" + both + "}" : both;
  }
  const std::string name = generator.fill_any({"", "named \"a\"", "named \"b\""}, 0);
  const std::string message = generator.fill_any({" a 8 byte message ", " a 3000 byte message "}, 0) + name;
  const std::string pending = any_collective(generator, "asynchronously", name);
  return generator.fill_any(
      {pending, pending, any_collective(generator, "", ""), "all tasks t compute for 3*t microseconds",
       "all tasks t asynchronously send" + message + " to task (t+1) mod num_tasks",
       "task 3 sends a 8 byte message to task 0", "all tasks await completion of \"a\"",
       "tasks t such that t < 2 await completion of \"b\"", "task 3 awaits completion"},
      0);
}

/// Gives both names, and has no other effect.
inline const std::string kBothNames =
    "if 0 = 1 then {all tasks asynchronously synchronize named \"a\" then all tasks asynchronously synchronize named "
    "\"b\"} then ";

}  // namespace parlance::interpret
