#include <stdexcept>

#include "tests/properties/generator/generator.h"

namespace parlance::test {

std::string Generator::hole_of_addition(char letter) {
  switch (letter) {
    case 'G': return fill_any({"", "", "grouped by @v mod 2", "grouped by @v / 3", "grouped by (@e mod 3)"}, 1);
    case 'N': is_asynchronous_ = below(2) == 0; return is_asynchronous_ ? "asynchronously" : "";
    case 'Z': return is_asynchronous_ ? fill_any({"", "named \"a\"", "named \"b\""}, 0) : "";
    case 'E': {
      const std::string elements = fill_any({"integers", "doubles", "floats", "bytes"}, 0);
      const std::string op =
          fill_any({"", " using the sum", " using the product", " using the minimum", " using the maximum"}, 0);
      return elements + op + " with data touching";
    }
    default: throw std::invalid_argument(std::string("no hole is called ") + letter);
  }
}

// Most of these are written so that their members agree, since a refusal compares nothing.
std::string Generator::addition(int depth) {
  if (depth > 0 && below(4) == 0) {
    return fill_any({"for at most @l repetitions or until \"@x\" is known to 2.5 percent {@B then \n"
                     "all tasks await completion then \ntask 0 logs 1 as \"@x\"}",
                     "for at most 33 repetitions plus @n - 3 warmup repetitions and a synchronization or until \"@x\" "
                     "is known to 1 percent {\nall tasks @N synchronize @Z then \nall tasks await completion then \n"
                     "task 0 logs 1 as \"@x\"}"},
                    depth - 1);
  }
  return fill_any(
      {"@S @G @N synchronizes @Z",
       "@S @G @N multicasts @k (@e mod 9) byte messages @Z to all other tasks",
       "@S @N multicasts @k (@e mod 9) byte messages @Z to @T",
       "@S @G @N reduces (@o mod 4) @E @Z",
       "@S @N reduces (@o mod 4) @E @Z to @S",
       "all tasks @x@+ grouped by @x / 3 @N reduce 2 @E @Z to task @x - @x mod 3",
       "@S @G @N scans (@o mod 4) @E @Z",
       "@S @G @N exclusively scans 3 @E @Z",
       "@S @G @N reduces and scatters (@o mod 9) @E @Z",
       "@S @G @N exchanges (@o mod 3) (@o mod 9) byte messages @Z",
       "@S @N gathers (@o mod 3) (@e mod 9) byte messages @Z to task @o mod num_tasks",
       "@S @G @N gathers a (@e mod 9) byte message @Z to all tasks",
       "all tasks @x@+ grouped by @x mod 2 @N gather a (@e mod 9) byte message @Z to task @x mod 2",
       "task @t @N scatters (@o mod 3) @+(@e mod 9) byte messages @Z to all tasks @x",
       "task @t @N scatters a (@e mod 9) byte message @Z to @T",
       "tasks @x such that @+3 divides @x grouped by @x / 3 @N scatter a (@e mod 9) byte message @Z to all other tasks",
       "@S asynchronously sends @k messages named \"a\" to @T",
       "@S asynchronously sends @k messages named \"b\" to @T then \nall tasks await completion of \"a\"",
       "@S asynchronously scans 2 @E named \"a\" then \nall tasks await completion of \"a\"",
       "all tasks asynchronously exchange a message named \"a\" then \n@S awaits completion of \"a\"",
       "@S awaits completion of \"b\"",
       "@S computes for node_of(@e) + node_count() microseconds",
       "@S expects @e to be at most 2.5 as \"small\""},
      1);
}

}  // namespace parlance::test
