#include "tests/unit/compiler/diagnostic_cases.h"

#include <fmt/core.h>

#include <algorithm>

#include "tests/unit/compiler/support.h"

namespace parlance::test {
namespace {

std::vector<DiagnosticCase> token_cases() {
  return {
      {"stray-character", "task 0 outputs @“it’s # here” and 1", "curly quote (U+201C)"},
      {"stray-character", "task 0 outputs @'hello'", R"(write '"')"},
      {"stray-character", "task 0 outputs 2@−1", "write '-'"},
      {"stray-character", "if 1 @≤ 2 then task 0 outputs 1", "write '<='"},
      {"stray-character", "task 0 outputs gr@öße", "U+00F6"},
      {"stray-character", "task 0 sleeps for 5 @µs", "microseconds"},
      {"foreign-symbol", "if 1 @== 1 then task 0 outputs 1", "write '='"},
      {"foreign-symbol", "if 1 @!= 1 then task 0 outputs 1", "write '<>'"},
      {"foreign-symbol", "if 1=1 @&& 2=2 then task 0 outputs 1", R"(write '/\')"},
      {"foreign-symbol", "if (1=1) @|| 2=2 then task 0 outputs 1", R"(write '\/')"},
      {"foreign-symbol", "task 0 outputs 5 @% 2", "write 'mod'"},
      {"foreign-symbol", "task 0 outputs 5@^2", "write '**'"},
      {"foreign-symbol", "task 0 outputs 1@; task 0 outputs 2", "write 'then'"},
      {"foreign-symbol", "task 0 outputs 1@;", "'.' after the last"},
      {"foreign-symbol", "task 0 outputs 1 @// it's done", "write '#'"},
      {"foreign-symbol", "@/* 100% sure */ task 0 outputs 1", "write '#'"},
      {"foreign-symbol", "for each i in 1@..10 task 0 outputs i", "{1, ..., 10}"},
      {"bad-number", "require language version @1.5", "double quotes"},
      {"bad-number", "task 0 outputs @1KT", "two multipliers"},
      {"bad-number", "task 0 outputs @0x10", "decimal"},
      {"bad-number", "task 0 sends a @4kilobyte message to task 1", "write '4 kilobyte'"},
      {"bad-number", "task 0 sends a @4KB message to task 1", "write '4 kilobyte'"},
      {"bad-number", "task 0 sleeps for @100ms", "write '100 milliseconds'"},
      {"unclosed-string", R"(task 0 outputs @"no end)", "closing quote"},
      {"unclosed-string",
       "task 0 outputs \"two\nlines\".\ntask 0 outputs @\"x then\ntask 0 outputs \"50%;\" then\ntask 0 outputs \"z\".",
       "closing quote"},
      {"unclosed-string", "task 0 outputs @\"one then\ntask 0 outputs \"two.", "another"},
      {"bad-escape", R"(task 0 outputs "@\é")", "not an escape"},
      {"unknown-escape", R"(task 0 outputs "C:@\dir")", R"('\d')"},
      {"lost-minus", "task 0 outputs -@ABS(3)", "'-(ABS(...))'"},
  };
}

std::vector<DiagnosticCase> syntax_cases() {
  return {
      {"unknown-word", "task 0 sends an 8 byte @mesage to task 1", "write 'message'"},
      {"unknown-word", "task 0 sends a 4 @KB message to task 1", "write 'kilobyte'"},
      {"unknown-word", "task 0 sends a 4 @kilobytes message to task 1", "write 'kilobyte'"},
      {"unknown-word", "@rank 0 sends a message to task 1", "write 'task'"},
      {"unknown-word", "task 0 sends a message to @rank 1", "write 'task'"},
      {"unknown-word", "all tasks @synchronise", "write 'synchronize'"},
      {"unknown-word", "task 0 sleeps for 5 @ms", "write 'milliseconds'"},
      {"unknown-word", "if 1=1 then task 0 outputs 1 @else task 0 outputs 2", "write 'otherwise'"},
      {"unknown-word", "for 10 @times task 0 outputs 1", "write 'repetitions'"},
      {"unknown-word", "tasks t @where t > 0 synchronize", "write 'such that'"},
      {"unknown-word", R"(task 0 logs the @max of 1 as "x")", "write 'maximum'"},
      {"unknown-word", "@foreach i in {1} task 0 outputs i", "write 'for each'"},
      {"unknown-word", "task 0 outputs @sqr(4)", "write 'sqrt'"},
      {"unknown-word", "let n be 1 while task 0 outputs @n(4)", "to multiply"},
      {"incomplete-message", "task 0 sends @8 bytes to task 1", "write 'an 8 byte message'"},
      {"incomplete-message", "task 0 sends @4 KB to task 1", "write 'a 4 kilobyte message'"},
      {"incomplete-message", "task 0 sends @4 megabyte messages to task 1", "write 'a 4 megabyte message'"},
      {"incomplete-message", "task 0 sends a 4 byte @to task 1", "'message' is missing"},
      {"incomplete-message", "task 0 sends a 4 @message to task 1", "unit"},
      {"reserved-word", "for each @a in {1} task 0 sends a a byte message to task a then task 0 outputs a+1",
       "'a' is a reserved word"},
      {"reserved-word", "all tasks @a send a message to task a+1", "another name"},
      {"reserved-word", R"(@Time is "" and comes from "--t" or "-t" with default 1. task 0 outputs time)",
       "'Time' is a reserved word"},
      {"reserved-word", R"(task 0 logs @time as "x")", "elapsed_usecs"},
      {"missing-then", "for 2 repetitions {task 0 outputs 1@\n task 0 outputs 2}", "write 'then'"},
      {"missing-then", "if 1=1@ task 0 outputs 1", "after the condition"},
      {"missing-then", "task 0 outputs 1 @and task 1 outputs 2", "write 'then'"},
      {"missing-then", "{task 0 outputs 1@. task 0 outputs 2}", "inside braces"},
      {"missing-then", "task 0 outputs 1\n@if 1=1 then task 0 outputs 2", "write 'then' or '.'"},
      {"unbalanced-bracket", "for 2 repetitions {task 0 outputs 1@.\nfor 2 repetitions {task 0 outputs 2}.",
       "write '}'"},
      {"unbalanced-bracket", "for 2 repetitions {task 0 outputs 1@\n", "'{' is still open"},
      {"unbalanced-bracket", "if (1 < 2@ then task 0 outputs 1", "write ')'"},
      {"unbalanced-bracket", "task 0 outputs 1 @}", "closes nothing"},
      {"late-declaration", R"(task 0 outputs n. @n is "" and comes from "--n" or "-n" with default 1)",
       "move it to the top"},
      {"syntax", "task 0 outputs 10 - @abs(3)", "read as a hyphen"},
      {"syntax", "if 1=1 @and 2=2 then task 0 outputs 1", R"(write '/\')"},
      {"syntax", "if 1 < 2 @< 3 then task 0 outputs 1", "cannot be chained"},
      {"syntax", "if num_tasks @then task 0 outputs 1", "not a condition"},
      {"syntax", "if not @(1 = 2) then task 0 outputs 1", "opposite test"},
      {"syntax", "let x @= 3 while task 0 outputs x", "write 'be'"},
      {"syntax", "let x be 3@. task 0 outputs x", "while STATEMENT"},
      {"syntax", "for @i in {1} task 0 outputs i", "for each i"},
      {"syntax", "for each i in {1 @... 9} task 0 outputs i", "{1, ..., 10}"},
      {"syntax", R"(task 0 outputs "x"@, 1)", "write 'and'"},
      {"syntax", "task 0 outputs 1 @then.", "no statement follows"},
      {"syntax", "task 0 logs 1@.", R"(as "Heading")"},
      {"syntax", R"(task 0 logs @mean of 1 as "x")", "write 'the mean'"},
      {"syntax", "task 0 sends a message to @1", "write 'task 1'"},
      {"syntax", "task 0 sends a message to task 1 @with verification", "out of order"},
      {"syntax", "@send a message to task 1", "which tasks"},
      {"syntax", "task 0 sleeps @5 seconds", "write 'for' after 'sleeps'"},
      {"syntax", "task 0 computes @5 seconds", "expected 'for' or 'aggregates', but found '5'"},
      {"syntax", "task 0@", "expected a verb such as 'sends' or 'outputs', but found the end of the program"},
      {"syntax", R"(n is "" and comes from "--n" @with default 1. task 0 outputs n)", "declare a parameter as"},
  };
}

std::vector<DiagnosticCase> name_cases() {
  return {
      {"unknown-variable", "task 0 outputs @elapsed_usec", "write 'elapsed_usecs'"},
      {"unknown-variable", "let length be 1 while task 0 outputs @Lenght", "'Lenght'"},
      {"unknown-variable", "for each i in {1} task 0 outputs i then task 0 outputs @i", "put '{' and '}'"},
      {"unknown-variable", "all tasks output @rank", "all tasks t"},
      {"unknown-variable", "let g be task 0 while task @g synchronizes", "write 'task group g'"},
      {"unknown-group", "let g be 0 while task group @g synchronizes", "write 'task g'"},
      {"predeclared-name", "all tasks @Bit_Errors synchronize", "'Bit_Errors'"},
      {"predeclared-name", R"(@num_tasks is "" and comes from "--n" or "-n" with default 1)", "'num_tasks'"},
      {"counter-in-let", "let g be tasks t such that t < @msgs_sent while task group g synchronizes", "'msgs_sent'"},
      {"counter-is-zero", "if @bit_errors > 0 then task 0 outputs 1", "always 0"},
      {"unstable-call", "let r be a random task less than 5 but not @random_poisson(1) while task r synchronizes",
       "'random_poisson'"},
      {"unstable-call", R"(if @file_data("f") = 1 then task 0 outputs 1)", "static_file_data"},
      {"unstable-call", "task @random_uniform(0, 2) outputs 1", "description of tasks"},
      {"unstable-call", "all tasks reduce an integer using tag @random_pareto(1, 2)", "description of messages"},
      {"misplaced-my-task", "task 0 outputs 1 if @my task = 0 otherwise 2", "all tasks t"},
      {"my-task", "if @my task = 0 then if my task = 0 then task 0 outputs 1", "such that"},
      {"argument-count", "task 0 outputs @Sqrt(4, 9)", "'Sqrt' takes 1 argument, not 2"},
      {"argument-count", "task 0 outputs @max()", "1 or more"},
      {"argument-count", "task 0 outputs @mesh_distance((4), 1)", "'mesh_distance' takes 3"},
      {"argument-count", "task 0 outputs @mesh_neighbor((4, 4), 0, (1))", "as many offsets"},
      {"unused-name", "for each @Round_No in {1} task 0 outputs 1", "'Round_No' is never used"},
      {"old-interval", "if 1 is in @[0, 2] then task 0 outputs 1", "{p, ..., q}"},
      {"bad-option-name", R"(n is "" and comes from @"n" or "-n" with default 1. task 0 outputs n)", R"("--n")"},
      {"bad-option-name", R"(n is "" and comes from @"--a b" or "-n" with default 1. task 0 outputs n)", R"("--a b")"},
      {"bad-option-name", R"(n is "" and comes from "--n" or @"-N" with default 1. task 0 outputs n)", "lower-case"},
      {"taken-option", R"(n is "" and comes from @"--no-trap" or "-n" with default 1. task 0 outputs n)", "--no-trap"},
      {"duplicate-parameter",
       R"(n is "" and comes from "--n" or "-n" with default 1. @N is "" and comes from "--m" or "-m" with default 1)",
       "parameter N"},
      {"duplicate-parameter",
       R"(n is "" and comes from "--n" or "-n" with default 1. m is "" and comes from @"--n" or "-m" with default 1)",
       "first declared here"},
      {"bad-default", R"(n is "" and comes from "--n" or "-n" with default @num_tasks)", "'num_tasks'"},
      {"bad-default", R"(n is "" and comes from "--n" or "-n" with default @random_poisson(1))", "'random_poisson'"},
      {"bad-default", R"(n is "" and comes from "--n" or "-n" with default @task_of(1))", "'task_of'"},
      {"bad-default", R"(n is "" and comes from "--n" or "-n" with default @knomial_child(1, 0, 2))",
       "number of nodes"},
      {"unknown-version", R"(require language version @"1.4")", R"("1.4")"},
  };
}

std::vector<DiagnosticCase> statement_cases() {
  return {
      {"misplaced-tasks", "task 0 sends a message to @all tasks", "write 'all other tasks'"},
      {"misplaced-tasks", "@all tasks r receive a message from task r", "such that"},
      {"misplaced-tasks", "task 0 receives a message from @all other tasks", "write 'all tasks'"},
      {"misplaced-tasks", "task 0 reduces an integer to @all other tasks", "write 'all tasks'"},
      {"misplaced-tasks", "let g be @all other tasks while task group g synchronizes", "write 'all tasks'"},
      {"clashing-variables", "tasks t such that t > 0 receive a message from all tasks @t", "both called 't'"},
      {"clashing-variables", "let s be 1 while tasks r such that r > 0 receive a message from all tasks @s",
       "'s' is already"},
      {"clashing-variables", "tasks r such that r > @s receive a message from tasks s such that s < r", "'s' cannot"},
      {"bad-receiver-clause", "task 0 sends a message to task 1 @who receives it as messages", "differently"},
      {"bad-receiver-clause", "task 0 sends a message to unsuspecting task 1 @who receives it asynchronously",
       "post none"},
      {"one-sided-verification", "task 0 sends a message to task 1 who receives it @with verification",
       "only the receiver"},
      {"one-sided-verification",
       "task 0 sends a message with verification to task 1 who receives it @without data touching", "only the sender"},
      {"bad-reduction", "all tasks reduce 4 @words to 4 integers", "'words'"},
      {"bad-reduction", "all tasks reduce 4 integers to 4 @doublewords", "same type"},
      {"bad-reduction", "all tasks reduce an integer to task 0 who receives the result as @(2) integers", "same count"},
      {"unsupported", R"(task 0 backend executes @the value of "k")", "not supported"},
      {"misleading-indentation", "for 2 repetitions\n  task 0 outputs 1 then\n  @task 0 outputs 2", "runs once"},
      {"misleading-indentation",
       "  for each i in {1}\n\tfor 2 seconds {\n\t\ttask 0 outputs i\n\t} then\n\t@task 0 outputs 2",
       "test.ncptl:1:3: note"},
  };
}

std::vector<DiagnosticCase> addition_cases() {
  std::string doubling = "Define pattern p0() as all tasks synchronize.";
  for (int i = 1; i < 40; ++i) {
    doubling += fmt::format("Define pattern p{0}() as {{perform p{1}() then perform {2}p{1}()}}.", i, i - 1,
                            i == 19 ? "@" : "");
  }
  const std::string body = R"x({task 0 logs the mean of 1 as "Time (us)"})x";
  return {
      {"bad-number", "task 0 sends a @2.5 kilobyte message to task 1", "smaller unit"},
      {"bad-number", "for @2.5 repetitions task 0 outputs 1", "write a whole number"},
      {"bad-number", "task @0.5 outputs 1", "tasks have whole numbers"},
      {"bad-number", "let x be @0.5 while task 0 outputs x", "real(0.5 * n)"},
      {"bad-number", "task 0 outputs 1 if 1 is in {@1.5} otherwise 2", "'is in' tests whole numbers"},
      {"bad-number", R"(n is "" and comes from "--n" or "-n" with default @1.5. task 0 outputs n)", "a variable holds"},
      {"bad-number", "Define pattern p(x) as task 0 outputs x. perform p(@1.5)", "a variable holds"},
      {"bad-default", R"(n is "" and comes from "--n" or "-n" with default @node_count())", "'node_count'"},
      {"argument-count", "task 0 outputs @node_count(1)", "takes 0 arguments"},
      {"unknown-word", "let node_of be 1 while task 0 outputs @node_of(0)", "another name"},
      {"unknown-word", "all tasks @allgather a message", "gather a 64 byte message to all tasks"},
      {"unknown-word", "all tasks @scann 8 floats", "write 'scans'"},
      {"unknown-word", "task 0 @scater a message to all tasks", "write 'scatter'"},
      {"unknown-word", "all tasks reduce 8 floats using the @max", "write 'maximum'"},
      {"syntax", "all tasks reduce 8 floats using the @mean", "'product'"},
      {"syntax", "task 0 expects 1 to be @< 2", "'below'"},
      {"syntax", "task 0 expects 1 @< 2", "compares in words"},
      {"syntax", "task 0 expects 1 to be within 5 @of 2", "'percent'"},
      {"syntax", "Define pattern p() as all tasks synchronize. @perform p", "perform NAME()"},
      {"syntax", "Define pattern p @as all tasks synchronize", "'()'"},
      {"syntax", "Define pattern @sum(x) as task x synchronizes", "reserved word"},
      {"syntax", "Define pattern p() as all tasks synchronize @then all tasks synchronize", "one statement"},
      {"cannot-agree", "all tasks t exchange a @t byte message", "multicast"},
      {"cannot-agree", "all tasks t gather @t 8 byte messages to task 0", "only the size"},
      {"cannot-agree", "task 0 scatters a message from buffer @r to all tasks r", "only the size"},
      {"cannot-agree", "all tasks gather a message to @all other tasks", "write 'all tasks'"},
      {"bad-reduction", "all tasks t grouped by t/2 scan @t floats", "must agree"},
      {"bad-reduction", "all tasks reduce 4 floats to 4 @doubles", "same type"},
      {"one-sided-verification", "all tasks reduce a float to a float @with verification", "only the receiver"},
      {"misplaced-clause", "all tasks t grouped by @t/2 output t", "only a collective"},
      {"misplaced-clause", R"(all tasks reduce a float @named "x")", "asynchronously"},
      {"misplaced-clause", R"(task 0 asynchronously sends a message named "x" to task 1 @named "y")", "one name"},
      {"misplaced-clause", "all tasks reduce a float using the sum to task 0 using the @product", "one operator"},
      {"misplaced-clause", "for @at most 5 repetitions all tasks synchronize", "or until"},
      {"unknown-name", R"(all tasks await completion of @"x")", R"(named "x")"},
      {"unknown-name",
       R"(all tasks asynchronously synchronize named "halo" then all tasks await completion of @"hallo")",
       R"(write "halo")"},
      {"unknown-heading", R"x(for at most 9 repetitions or until @"Time" is known to 1 percent )x" + body, "Time (us)"},
      {"unknown-heading", body + R"x( then for 9 repetitions or until @"Time (us)" is known to 1 percent {})x",
       "inside the loop"},
      {"unknown-pattern", "Define pattern shift() as all tasks synchronize. perform @shfit()", "write 'shift'"},
      {"recursive-pattern", "Define pattern p(n) as if n > 0 then perform @p(n-1). perform p(3)", "as a loop"},
      {"recursive-pattern", "Define pattern p() as perform @q(). Define pattern q() as perform p(). perform q()",
       "defined later"},
      {"duplicate-pattern", "Define pattern p() as {}. Define pattern @P() as {}. perform p()", "first defined here"},
      {"duplicate-parameter", "Define pattern p(x, @x) as task x synchronizes. perform p(0, 0)", "twice"},
      {"argument-count", "Define pattern p(x, y) as task x+y synchronizes. perform @p(0)", "perform p(x, y)"},
      {"unknown-variable", "Define pattern p() as task @i synchronizes. for each i in {0} perform p()", "no variable"},
      {"counter-in-let", "Define pattern p(x) as task 0 outputs x. perform p(@bytes_sent)", "given to a pattern"},
      {"unused-name", "Define pattern @p() as all tasks synchronize", "never performed"},
      {"source-too-large", doubling + "perform p39()", "written out"},
      {"too-deep",
       "Define pattern p() as " + repeat("{", 600) + "all tasks synchronize" + repeat("}", 600) + repeat("{", 600) +
           "perform @p()" + repeat("}", 600),
       "written out"},
      {"bad-statistic", R"(all tasks log a histogram of 1 as "x" with the @mean across tasks)", "other rows"},
      {"bad-statistic", R"(all tasks log 1 as "x" with the @num_tasks percentile across tasks)", "from 0 to 100"},
      {"bad-statistic", R"(all tasks log 1 as "x" with the @final across tasks)", "'maximum'"},
      {"bad-statistic", "task 0 expects the mean and the @median of 1 to be below 2", "one statistic"},
      {"counter-is-zero", R"(assert that "x" with @bit_errors = 0)", "'expects'"},
  };
}

std::vector<DiagnosticCase> file_cases() {
  std::string many_names = "task 0 outputs 0";
  for (int i = 0; i < 36; ++i) {
    many_names += "+v" + std::to_string(i);
  }
  return {
      {"source-too-large", "@" + std::string(ir::kMaxSourceBytes + 1, ' '), "16 MiB"},
      {"bad-encoding", std::string("@t\0a\0s\0k\0", 9), "UTF-16"},
      {"bad-encoding", std::string("@\177ELF\2\1\1\0\0\0\0", 12), "binary file"},
      {"stray-character", "task 0 outputs @\x93text\x94", "curly quote (byte 0x93)"},
      {"stray-character", "task 0 outputs 1@\x1b", "control character U+001B"},
      {"too-deep", repeat("{", 1000) + "@{}" + repeat("}", 1000), "1000 levels"},
      {"no-short-option", many_names + "+@last", "'last'", true},
  };
}

}  // namespace

std::vector<DiagnosticCase> diagnostic_cases() {
  std::vector<DiagnosticCase> all;
  for (const auto cases : {file_cases, token_cases, syntax_cases, name_cases, statement_cases, addition_cases}) {
    std::ranges::move(cases(), std::back_inserter(all));
  }
  return all;
}

}  // namespace parlance::test
