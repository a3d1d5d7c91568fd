#include "tests/properties/generator/generator.h"

namespace parlance::test {

std::string Generator::group() { return "task group " + variables_.emplace_back(groups_[below(groups_.size())]); }

std::string Generator::source() {
  if (!groups_.empty() && below(2) == 0) {
    return group();
  }
  return fill_any({"all tasks", "all tasks @x@+", "all tasks @x@+", "task @t", "tasks @r", "tasks @x such that @+@c"},
                  2);
}

std::string Generator::target() {
  if (!groups_.empty() && below(4) == 0) {
    return group();
  }
  return fill_any({"all other tasks", "task @t", "task @t", "tasks @r", "tasks @x such that @+@c",
                   "tasks @x such that @x = @t \\/ @x = @t@+"},
                  2);
}

std::string Generator::messages() {
  std::string text = fill_any({"@k", "@k", "@k unique"}, 1);
  text += fill_any({"", " 8 byte", " (@e mod 50) byte", " (@e mod 50) bit", " (@v mod 3) doubleword"}, 2);
  return text + fill_any({" messages", " messages", " messages using tag @e", " messages using tag \"t@n\"",
                          " messages with verification using tag (@v mod 3) << 40"},
                         1);
}

// One statement to a line, so that a line names it.
std::string Generator::statement(int depth) {
  const std::size_t variables = outer_variables_ = variables_.size();
  const std::size_t groups = groups_.size();
  const std::size_t kind = below(10);
  std::string text = depth > 0 && below(5) > 0        ? control(depth - 1)
                     : uses_additions && below(4) > 0 ? addition(depth)
                     : kind < 5                       ? transfer()
                     : kind < 8                       ? collective()
                                                      : local();
  variables_.resize(variables);
  groups_.resize(groups);
  return "\n{" + text + "}";
}

std::string Generator::control(int depth) {
  if (changes_shared_ && below(8) == 0) {
    return fill_any({"let @x be a random task@+ while @b", "let @x be a random task other than @t@+ while @b",
                     "let @x be a random task less than @t but not @n@+ while @b",
                     "let @x be a random task greater than @t@+ while @b",
                     "let @x be a random task in [@n, @t] but not @t@+ while @b"},
                    depth);
  }
  return fill_any({"@b then @b", "@b then @b", "@b then @b then @b", "let @x be @e mod 11@+ while @b",
                   "let @x be @s@g while @b", "if @c then @b", "if @c then @b otherwise @b", "if @M then @b",
                   "if @M then @B otherwise @B", "for @l repetitions @b", "for @l repetitions {@b then @b}",
                   "for @e mod 4 repetitions plus @l warmup repetitions @b",
                   "for @l repetitions plus @n - 3 warmup repetitions and a synchronization @b",
                   "for each @x in @r@+ @b", "for (@R + random_uniform(0, 3)) mod 3 repetitions @B",
                   "all tasks store their counters then @b then \nall tasks restore their counters",
                   "for each @x in {random_uniform(0, 3), ..., 1}@+ @B"},
                  depth);
}

std::string Generator::transfer() {
  return fill_any(
      {"@S asynchronously sends @m to @T", "@S asynchronously sends @m to @T then \nall tasks await completion",
       "@S sends @m to @T who receives them asynchronously",
       "@S asynchronously sends @+@m@- to tasks @x such that @+@c",
       "all tasks @x@+ @a sends @m to task @x + 1 + @e mod 2",
       "all tasks @x@+ sends @m to task (@x + 1) mod num_tasks who receives it asynchronously",
       "task 0 @a sends @m to all other tasks", "task 1 sends @m to task 0 then \ntask 0 sends a message to task 1",
       "@S @a sends @k messages to @T who receives them asynchronously using tag @n mod 2",
       "@S @a sends @m to unsuspecting @T", "tasks @x such that @+@c @a receive @m from @s",
       "task @+@t @a receives @m from all tasks @x", "all other tasks @a receive @m from task @t",
       "task 0 @a sends @k messages to unsuspecting task 1", "task 1 @a receives @k messages from task 0",
       "task 0 @a sends 3 messages to unsuspecting task 1 then @b then \ntask 1 @a receives 3 messages from task 0",
       "tasks {0,1} @a send a message to unsuspecting task 1 then \ntask 1 receives a message from tasks {0,1}",
       "@S awaits completion"},
      0);
}

// Only through the touching does a compiled plan show who wants the result of a reduction.
std::string Generator::collective() {
  return fill_any({"@S synchronizes", "@S multicasts @m to @T", "@S multicasts @m to @T",
                   "@S reduces (@o mod 4) integers with data touching",
                   "@S reduces (@o mod 4) doublewords with data touching to @S"},
                  1);
}

std::string Generator::local() {
  if (changes_shared_ && below(3) == 0) {
    return fill_any({"@S is assigned to processor @R mod num_tasks", "@S is assigned to a random processor"}, 2);
  }
  return fill_any({"@S computes for @R mod 5 - 1 microseconds", "@S sleeps for @R mod 3 microseconds",
                   "@S touches a 64 byte memory region (@R mod 3) times", "@S touches message buffer @R",
                   "@S outputs \"at \" and @v and \": \" and total_msgs", "@S resets its counters"},
                  2);
}

}  // namespace parlance::test
